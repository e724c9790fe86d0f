"""Plans and crew sheets in words."""
