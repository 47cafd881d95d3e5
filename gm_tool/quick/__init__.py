"""Reads a typed line against the declared commands, none of which it knows by itself."""
