"""Bringing tables into a study: the first ones together, and later ones by id."""
