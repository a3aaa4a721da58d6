"""Full-text search over rules, glossary, policy, rulings and card text."""
