"""The arena: who plays whom, the referee, the workers and the results."""
