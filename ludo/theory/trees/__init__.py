"""Game trees with chance and information sets, and their solvers."""
