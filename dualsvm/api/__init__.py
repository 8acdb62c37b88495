"""What `import dualsvm` offers: it reads a caller's arrays, and suits a notebook.

Plotly and pandas are slow to import, so they load only in the calls that need them.
"""
