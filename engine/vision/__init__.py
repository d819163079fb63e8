"""Reading square cards from a photo. `reading` runs the pipeline, and docs/photos.md explains it.

Only `errors`, `photo` and `results` may be imported at start-up: the others load OpenCV and SciPy.
"""
