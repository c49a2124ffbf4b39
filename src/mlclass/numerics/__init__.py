"""Argument checks, optimisers and solvers. Nothing here reads a file or draws."""
