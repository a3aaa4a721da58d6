"""The grammar of costs, mana, activated abilities, and ways to cast spells."""
