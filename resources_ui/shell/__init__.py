"""The main window and everything around the tabs."""
