"""Small edits of an answer in Octave, for the search for a repair."""
