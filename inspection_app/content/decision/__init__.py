"""The words, tables and charts for `core.decision`."""
