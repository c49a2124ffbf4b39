"""A student's work folder: making it, finding it and running the code in it."""
