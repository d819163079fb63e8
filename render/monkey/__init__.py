"""Sheets to cut out, and a page to play in."""
