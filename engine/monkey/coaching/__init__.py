"""Help for someone with real cards on the table: `hints`, and a `diagnosis` where nothing fits."""
