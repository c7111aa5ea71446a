"""The only part of Offcut that imports js and pyodide."""
