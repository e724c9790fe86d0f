"""Dialogs. None blocks: each reports back by a signal or a callback."""
