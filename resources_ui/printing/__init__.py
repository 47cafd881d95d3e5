"""Printouts, all through one page layout."""
