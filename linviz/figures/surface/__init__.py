"""A plot tilted into three dimensions. It is still only a raster and some lines."""
