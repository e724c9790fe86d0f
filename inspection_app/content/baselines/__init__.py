"""Baseline models in words: the guard against leaks, how they were built, and who beats them."""
