"""The app behind `knobel serve`.

The browser holds what a visitor has entered, and sends it with each request. The server holds
only photos and running jobs, so a reload loses nothing and visitors share nothing.
"""
