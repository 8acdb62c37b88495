"""A folder for each page. It only draws and handles events, and imports no other."""
