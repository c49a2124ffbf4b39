"""Measure how often the grader names the true line or cause of a wrong answer."""
