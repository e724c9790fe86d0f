"""From the files that people really have to the core's `Study`."""
