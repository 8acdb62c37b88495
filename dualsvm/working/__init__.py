"""The lecture's formulas and conditions, with a learner's own numbers in them."""
