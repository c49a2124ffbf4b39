"""A whole class: whose files are whose, grading them, and what goes back."""
