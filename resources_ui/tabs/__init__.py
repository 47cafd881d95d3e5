"""One folder to a tab. A tab imports neither another tab nor the shell."""
