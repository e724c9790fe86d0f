"""The pages. Each listens to the state, and none knows another."""
