"""A season of inspections: its plan, its audit, the grades that come back, and the next survey."""
