"""Propose small edits of a Python answer, and try them out. All of it runs in the child process."""
