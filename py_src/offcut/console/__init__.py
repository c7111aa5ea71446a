"""The parts of the live console that need no browser."""
