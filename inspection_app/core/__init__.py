"""The method, on numpy arrays. No Qt, no pandas and no files."""
