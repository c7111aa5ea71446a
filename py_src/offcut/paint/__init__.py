"""The NumPy side of drawing: path batches and rasters."""
