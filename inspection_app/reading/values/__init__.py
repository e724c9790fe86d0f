"""What the text of a cell means: a grade, a date or a sum."""
