"""The dialogs, and the parts of them that tabs share."""
