"""Moving α and the learner's line, for the bounds that they give."""
