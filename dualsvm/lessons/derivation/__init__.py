"""The derivation's steps and lines, in symbols and in a learner's numbers."""
