"""Playground: place points, and see both forms solved."""
