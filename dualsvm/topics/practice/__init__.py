"""Practice: exercises, board challenges, and work that a teacher sets."""
