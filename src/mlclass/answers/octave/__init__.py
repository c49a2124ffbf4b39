"""Run answers that are written in Octave, in GNU Octave itself."""
