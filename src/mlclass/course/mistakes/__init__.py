"""Mistakes that several tasks share."""
