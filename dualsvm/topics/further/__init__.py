"""Going further: views beyond the lecture."""
