"""Your data: import, experiments and export."""
