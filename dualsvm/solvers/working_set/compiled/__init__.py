"""Inner loops, compiled by Numba. Importing one is slow, so `loading` does it when needed."""
