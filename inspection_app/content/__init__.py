"""What the window and the reports say and draw, described once, from the core's figures."""
