"""Finding facts: terms, candidates and ranking."""
