"""What the window and the reports say and draw, described once. It computes no figure."""
