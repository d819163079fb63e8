"""Sheets to cut out, and pages to lay the cards in and to watch the search.

figures.py has the animals and ornaments, and artwork.py gives each label half of one. geometry.py
brings the board to their scale. sheet.py makes sheets from blocks.py and captions.py, and
pictures.py draws a board alone.
"""
