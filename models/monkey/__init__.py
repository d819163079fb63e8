"""Cards, layouts and the files that hold them."""
