"""Lists and sheets to work on, as files."""
