"""From the rows of a table to arrays, with the invalid rows marked."""
