"""The rules core and the campaign file. Imports no Qt and never prompts."""

VERSION = "1.0.0"
