"""What the window holds and remembers, and its work in the background."""
