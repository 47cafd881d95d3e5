"""What the player window shows: words and numbers, and no record."""
