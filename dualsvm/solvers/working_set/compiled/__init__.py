"""Inner loops, compiled by Numba. Importing one is slow, so `block.load` does it when needed."""
