"""The quick bar: from typed words to the actions that the buttons call."""
