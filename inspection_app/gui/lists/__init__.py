"""Any list of objects as a table, a map or photographs."""
