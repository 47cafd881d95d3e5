"""A campaign put into words, once, for the window, the printouts and the command line."""
