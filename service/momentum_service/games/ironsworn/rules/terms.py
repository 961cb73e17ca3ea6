"""The words for Ironsworn's stored codes: outcomes, fields, values of house rules and debilities."""

from momentum_service.catalogue import to_say
from momentum_service.ledger.terms import term_in

TERMS = {
    "strong_hit": to_say("strong hit"),
    "weak_hit": to_say("weak hit"),
    "miss": to_say("miss"),
    "health": to_say("health"),
    "spirit": to_say("spirit"),
    "harm": to_say("harm"),
    "harm_dealt": to_say("harm dealt"),
    "harm_taken": to_say("harm taken"),
    "score": to_say("score"),
    "setback": to_say("setback"),
    "abilities": to_say("abilities"),
    "reset_bonus": to_say("reset bonus"),
    "trade_blows": to_say("trade blows"),
    "risky_strike": to_say("risky strike"),
    "move": to_say("move"),
    "challenge": to_say("challenge"),
    "action_die": to_say("action die"),
    "bonus": to_say("bonus"),
    "action": to_say("action"),
    "progress": to_say("progress"),
    "asset": to_say("asset"),
    "reroll": to_say("reroll"),
    "ignore": to_say("ignore"),
    "choose": to_say("choose"),
    "declare": to_say("declare"),
    "mark": to_say("mark"),
    "sheet": to_say("sheet"),
    "auto": to_say("auto"),
    "manual": to_say("manual"),
    "troublesome": to_say("troublesome"),
    "dangerous": to_say("dangerous"),
    "formidable": to_say("formidable"),
    "extreme": to_say("extreme"),
    "epic": to_say("epic"),
    "wounded": to_say("wounded"),
    "shaken": to_say("shaken"),
    "unprepared": to_say("unprepared"),
    "encumbered": to_say("encumbered"),
    "maimed": to_say("maimed"),
    "corrupted": to_say("corrupted"),
    "cursed": to_say("cursed"),
    "tormented": to_say("tormented"),
    "traumatized": to_say("traumatized"),
    "doomed": to_say("doomed"),
    "indebted": to_say("indebted"),
    "battered": to_say("battered"),
    "permanently harmed": to_say("permanently harmed"),
    "master_at_trading_blows_1": to_say("master at trading blows 1"),
    "master_at_trading_blows_2": to_say("master at trading blows 2"),
    "master_at_trading_blows_3": to_say("master at trading blows 3"),
    "risky_striker_1": to_say("risky striker 1"),
    "risky_striker_2": to_say("risky striker 2"),
    "risky_striker_3": to_say("risky striker 3"),
}
SWITCHES = {
    "braced": (to_say("no +1 on Endure Harm"), to_say("+1 if the next move is Endure Harm")),
    "risky_strike": (to_say("no Risky Strike declared"), to_say("a Risky Strike declared")),
    "match": (to_say("no match"), to_say("a match")),
}


def term(value: object) -> str:
    """A code or value in the present language."""
    return term_in(TERMS, value)
