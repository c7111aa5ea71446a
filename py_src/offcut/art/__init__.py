"""What things look and sound like, as data."""
