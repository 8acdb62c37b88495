"""Numbers, formulas and messages, as values that are rendered when they are shown."""
