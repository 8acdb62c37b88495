"""The special solver: ways to find roughly which αₙ are 0, free or at C."""
