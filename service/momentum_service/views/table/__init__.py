"""What the table sees: cards, the party, chat lines, waits, requests and the recap."""
