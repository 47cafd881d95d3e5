"""The walk through a skip, with a page for each kind of halt."""
