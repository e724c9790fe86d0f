"""The window. It only presents what the core computed and `content` worded."""
