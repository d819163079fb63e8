"""What a puzzle is: immutable values, rules and notations."""
