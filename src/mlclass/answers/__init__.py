"""Run somebody's code, in whatever language, and report what it did. Nothing here judges."""
