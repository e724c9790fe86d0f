"""Whether and how to use a model: misses, the cut-off, costs, groups and rivals."""
