"""Plain models built from a register's own columns, to use or to hold a vendor's against."""
