"""A season's plan: its list, its audit, and what can be foreseen of it."""
