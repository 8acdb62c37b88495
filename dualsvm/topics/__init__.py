"""A folder for each page, with its mathematics, its views and its wording."""
