"""How the stock changes from survey to survey."""
