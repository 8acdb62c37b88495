"""Support vectors: what the dual tells us."""
