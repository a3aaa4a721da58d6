"""Keyword abilities, each expanded into the abilities that rule 702 says it stands for."""
