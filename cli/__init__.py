"""Commands and terminal output. No algorithms."""
