"""The last lesson: your own data. It has a handout and an example file, and nothing to write."""

from pathlib import Path

EXAMPLE = Path(__file__).with_name("flats.csv")  # invented, by tools/make_flats.py
