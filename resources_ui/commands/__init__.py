"""What the GM can do by menu, key, button or context menu, one module for each subject and rule system."""
