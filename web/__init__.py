"""The web app that `knobel serve` runs.

The browser keeps what a visitor has entered, and sends it with each request. The server keeps only
photos and running jobs, so a reload loses nothing and visitors share no state.
"""
