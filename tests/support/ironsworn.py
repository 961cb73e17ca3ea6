"""An Ironsworn table in this process, and the two VTTs' messages in their own shapes."""

import html
import itertools
import json

import pytest

from tests.support.table import Table

STRIKE = "move:classic/combat/strike"
CLASH = "move:classic/combat/clash"
FACE_DANGER = "move:classic/adventure/face_danger"
GATHER = "move:classic/adventure/gather_information"
MAKE_CAMP = "move:classic/adventure/make_camp"
ENDURE_HARM = "move:classic/suffer/endure_harm"

# Against a score of 6.
STRONG, WEAK, MISS = [2, 3], [2, 8], [7, 8]
ANA = {"id": "u-ana", "name": "Ana", "owns": ["kira"]}
BEN = {"id": "u-ben", "name": "Ben", "owns": ["bran"]}


class IronswornTable(Table):
    """A `Table` with this game and these house rules. With `None`, the game is not chosen yet."""

    def __init__(self, game="ironsworn", **rules):
        super().__init__()
        if game:
            self.do("rules", set={"game": game, **rules})

    def move(self, challenge, move=None, character="kira", **fields):
        """Makes a move, by default with an action score of 6, and returns its ruling."""
        dice = {} if "progress" in fields else {"action_die": 4, "bonus": 2}
        reply = self.do("move", character=character, challenge=challenge, move=move, **(dice | fields))
        return reply["rulings"][0]

    def then(self, type, /, **fields):
        """Sends a burn, a re-roll or a choice, and returns its move's new ruling."""
        return self.do(type, **fields)["rulings"][0]

    def set(self, momentum, character="kira"):
        return self.do("adjust", character=character, to=momentum)

    def sheet(self, **fields):
        return self.do("sheet", character="kira", **fields)

    def kira(self, *fields):
        """One field of Kira's state, or a tuple of several."""
        character = self.character("kira")
        return character[fields[0]] if len(fields) == 1 else tuple(character[field] for field in fields)

    def refusal(self, type, /, **fields):
        """Sends a command that must be refused and store nothing. Returns the code and the message."""
        before = self.campaign.version
        reply = self.send(type=type, **fields)
        assert (reply["type"], self.campaign.version) == ("refused", before), reply
        return reply["code"], reply["message"]

    def say(self, text, who=None, **fields):
        return self.send(type="chat", text=text, who=who, **fields)

    def press(self, button, who=None, **fields):
        return self.send(type="press", command=button["command"], who=who, **fields)

    def buttons(self, entry):
        """The buttons that players see on an entry's card, by label, without those that open a menu."""
        shown = self.card(entry, gm=False).get("buttons", ())
        return {button["label"]: button for button in shown if "menu" not in button}

    def logged(self):
        return [entry.event.command for entry in self.campaign.log.entries]


@pytest.fixture
def table():
    """In place of the usual `table`, an empty campaign whose game is Ironsworn."""
    return IronswornTable()


def has(found, **wanted):
    """Asserts that `found` has these fields with these values. It may have others."""
    assert {name: found.get(name) for name in wanted} == wanted, found


def foundry_move(name, challenge, move=None, meter=None, die=4, stat=2, burned=False, **message):
    before = {"stat": {"source": "iron", "value": stat}, "adds": 0, "actorId": "kira"}
    before |= {"moveDsId": move} if move else {}
    before |= {} if meter is None else {"momentum": meter}
    roll = {
        "preRollOptions": before,
        "postRollOptions": {"replacedOutcome": {"value": 2}} if burned else {},
        "rawActionDieValue": die,
        "rawChallengeDiceValues": challenge,
    }
    content = f'<article data-ironswornroll="{html.escape(json.dumps(roll))}"></article>'
    message |= {
        "_id": name,
        "author": "u-ana",
        "content": content,
        "speaker": {"actor": "kira", "alias": "Kira"},
    }
    return {"type": "message", "source": "foundry", "system": "foundry-ironsworn", "message": message}


def foundry_actor(momentum=2, health=5, spirit=5, reset=2, debilities=(), toolset="ironsworn"):
    system = {
        "momentum": {"value": momentum, "resetValue": reset},
        "health": {"value": health},
        "spirit": {"value": spirit},
        "debility": dict.fromkeys(debilities, True),
    }
    actor = {"_id": "kira", "name": "Kira", "type": "character", "toolset": toolset, "system": system}
    return {"type": "actor", "source": "foundry", "system": "foundry-ironsworn", "actor": actor}


_roll20_ids = itertools.count(1)


def _roll20(**message):
    message = {"id": f"-M{next(_roll20_ids):018}", "who": "Ana", "playerid": "-ana", **message}
    return {"type": "message", "source": "roll20", "message": message}


def _inline(total, sides=None):
    term = {"type": "R", "dice": 1, "sides": sides, "results": [{"v": total}]}
    rolls = [term if sides else {"type": "M", "expr": total}]
    results = {"type": "V", "rolls": rolls, "resultType": "sum" if sides else "M", "total": total}
    return {"expression": f"d{sides}" if sides else str(total), "results": results}


def roll20_move(challenge, move, meter=2, die=4, stat=2):
    """The frame for a move on Roll20's sheet. `move` is the sheet's own key, such as "face-danger"."""
    rolls = {
        "action": _inline(die, 6),
        "challenge1": _inline(challenge[0], 10),
        "challenge2": _inline(challenge[1], 10),
        "momentum": _inline(meter),
        "stat": _inline(stat),
        "add": _inline(0),
    }
    fields = [f"header=^{{move-title-{move}}}", "name=Kira"]
    fields += [f"{key}=$[[{index}]]" for index, key in enumerate(rolls)]
    content = " ".join("{{" + field + "}}" for field in fields)
    return _roll20(
        type="general", rolltemplate="ironsworn_moves", content=content, inlinerolls=[*rolls.values()]
    )


def roll20_line(words):
    return _roll20(type="api", content=f"!momentum {words}")
