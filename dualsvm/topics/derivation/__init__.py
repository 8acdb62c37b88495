"""Derivation: from the primal to the dual and back."""
