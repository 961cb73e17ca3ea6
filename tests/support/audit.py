"""Asks about a `Table`'s history."""


def ask(table, question, /, gm=True, **fields):
    return table.ask(question, gm, **fields)


def row(table, entry):
    return table.ask("log", entry=entry)["rows"][0]
