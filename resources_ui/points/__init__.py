"""The Points tab."""
