"""Solving a small problem in fractions, as on paper."""
