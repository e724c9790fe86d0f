"""Each kind of file, opened as a table. `open_table` tells them apart."""
