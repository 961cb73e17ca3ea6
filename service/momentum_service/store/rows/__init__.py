"""How an entry is kept in a row: its JSON, its format and its hash."""
