"""What answers questions. Nothing here prints."""
