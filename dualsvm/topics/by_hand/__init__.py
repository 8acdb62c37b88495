"""By hand: solving a small problem in fractions."""
