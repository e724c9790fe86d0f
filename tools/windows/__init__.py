"""What tools/build_windows.py and tools/run_windows.py are made of."""
