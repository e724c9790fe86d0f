"""What the menus and buttons do: open, add, save, recover and bring back."""
