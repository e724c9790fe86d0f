"""A document drawn in each format."""
