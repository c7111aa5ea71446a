"""Scripts that run inside Pyodide, whose Python is not the one that builds the site."""
