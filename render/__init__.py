"""Draws puzzles and their solutions as SVG images, PDF sheets and HTML pages."""
