"""The campaign file: its format, saving, backups and lock."""
