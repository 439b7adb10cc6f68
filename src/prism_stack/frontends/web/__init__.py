"""The game in a browser: the same Python, run by Pyodide."""
