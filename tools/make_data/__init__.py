"""Rebuild the bundled data sets. data/README.md says what they are.

The default seeds were picked so that counts, such as accuracies, come out as published, no point
sits on a decision boundary and each figure shows its lesson. tests/exercises/test_bundled_*.py
check any other choice. Draws come from RandomState, whose numbers NumPy keeps the same in every
release.
"""
