"""What tools/build_portable.py is made of."""
