"""Everything that GM Tool does without a window: rules, wording and files."""

VERSION = "2.3.0"
