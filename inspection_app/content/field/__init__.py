"""Cards, field results and the check in words."""
