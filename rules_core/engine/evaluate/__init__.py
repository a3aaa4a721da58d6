"""Working out filters, selectors, amounts and conditions in a game."""
