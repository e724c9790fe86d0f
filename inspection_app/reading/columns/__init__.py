"""Finding the header, and giving each column its role."""
