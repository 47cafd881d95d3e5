"""Reservoirs: stocks counted in resource dice."""
