"""Wealth: purses, spending rolls, stunts and the cost chart."""
