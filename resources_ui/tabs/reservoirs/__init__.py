"""The Reservoirs tab."""
