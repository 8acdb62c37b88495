"""Sweeps over a model's parameters, with validation."""
