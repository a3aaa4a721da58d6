"""The asks that questions in English become. Each reads the state or the history of one playing."""
