"""Readers for tables, .mat files, emails and the vocabulary, and the places they come from."""
