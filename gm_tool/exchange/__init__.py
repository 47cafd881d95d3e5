"""Price lists in, spreadsheets out."""
