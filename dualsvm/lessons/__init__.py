"""The mathematics that is taught. It draws nothing, and knows of no page."""
