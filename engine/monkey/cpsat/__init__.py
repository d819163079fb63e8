"""The monkey puzzle as a model for OR-Tools' CP-SAT."""
