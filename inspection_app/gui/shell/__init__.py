"""The window's frame: its menus, its bars and the list of pages."""
