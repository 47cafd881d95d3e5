"""The manual ships with the program, for the Help menu."""
