"""How good a model is: the seven problems, their curves, and nMCC or F1."""
