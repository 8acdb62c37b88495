"""The guided route: a banner that leads through the views in the order of the lecture."""
