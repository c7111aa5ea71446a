"""Physics: particle columns, forces and rigid bodies."""
