"""Notebooks: made from the handouts, stubs and drivers, and what they lean on as they run."""
