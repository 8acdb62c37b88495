"""What several pages show: panels, bars, tables and quizzes, with their events."""
