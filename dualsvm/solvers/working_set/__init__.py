"""Guess α by solving the dual on a few points at a time."""
