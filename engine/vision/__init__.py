"""Reading square cards from a photo. `reading` runs the steps, and docs/photos.md explains them.

Only `photo` and `results` may be imported at start-up: the others load OpenCV and SciPy.
"""
