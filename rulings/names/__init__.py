"""Card names: looking one up, completing one, and finding them in running text."""
