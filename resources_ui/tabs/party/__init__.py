"""The Party tab and the player window."""
