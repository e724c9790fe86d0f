"""The words, tables and charts for `core.study`."""
