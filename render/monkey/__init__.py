"""Draws edge-matching puzzles: sheets to print, SVG for notebooks, and the browser pages.

geometry.py     The coordinates of cards and cells.
figures.py      The stock animals and ornaments.
own_images.py   The user's images in place of those.
edge_texts.py   Wraps a text along a card's edge.
artwork.py      Chooses the drawing for each label, and draws a card.
blocks.py       Draws the board, and rows of cards to cut out.
board_svg.py    Draws a board as one SVG image.
captions.py     Composes a sheet's title and instructions from sheet_words.py.
sheet.py        Arranges all of these on pages.
"""
