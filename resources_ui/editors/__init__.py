"""Dialogs that set up a campaign and change its records by hand."""
