"""Finding the files of photographs, and reading them."""
