"""What to inspect next."""
