"""Work out what the drivers must report, without any of the functions that they test."""
