"""What the crews found, and what that says of a plan."""
