"""The changes between surveys in words."""
