"""Everything that GM Tool does without a window: rules, wording and files."""

VERSION = "1.0.0"
