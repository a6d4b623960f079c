"""Games in normal form, one algorithm to a file."""
