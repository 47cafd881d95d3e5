"""Staged rolls of the Fate dice."""
