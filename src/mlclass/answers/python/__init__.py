"""Answers written in Python."""
