"""Time mlclass beside its peers: python -m tools.benchmark [SECTION...]."""
