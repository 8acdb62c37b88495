"""Turn a guess at α into the optimum, and have it proved."""
