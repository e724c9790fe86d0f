"""What the reader asks where a table could mean two things."""
