"""The records, events and changes that all rule systems share."""
