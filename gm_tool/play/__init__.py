"""Actions that span the rule systems."""
