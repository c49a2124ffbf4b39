"""For each exercise: the inputs, points, hints and known mistakes of the functions to write."""
