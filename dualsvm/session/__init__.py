"""A learner's document, its history, and the cached analysis of it."""
