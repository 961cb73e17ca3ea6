"""The separate Ironsworn model, folded from nothing over the naive timeline."""

from tests.support.ironsworn_model import OUTCOMES, keep_in_limits, limits, new_character, on_offer, play_move
from tests.support.naive import NaiveTimeline

FOLLOW_UPS = ("reroll", "ignore", "burn", "choose")


def ironsworn_timeline():
    dice = ("challenge", "action_die", "bonus", "progress")
    return NaiveTimeline("move", dice, sort=lambda move: move.get("progress") is None)


class NaiveIronsworn:
    """`sheets` and `rulings` by id, and each character's `latest` move."""

    def __init__(self, timeline):
        self.timeline, self.sheets, self.rulings, self.latest, self._inputs = timeline, {}, {}, {}, {}
        plays, rules = timeline.plays(), {}
        self.rules = rules
        for play in plays:
            play |= play.get("until_release", {})
            if play["type"] == "rules":
                self.rules = rules = rules | play["set"]
                for who in self.sheets.values() if rules.get("combat_options") is False else ():
                    who["trade_blows"], who["risky_strike"] = None, False
            elif play["type"] == "move" and play["npc"] is False and not play.get("secret"):
                self.latest[play["character"]] = play["id"]
            if play.get("npc") is not False or play["type"] in ("amend", *FOLLOW_UPS):
                continue
            who = self.sheets.setdefault(play["character"], new_character())
            if play["type"] == "move":
                follow_ups = [s for s in plays if s["type"] in FOLLOW_UPS and s["target"] == play["id"]]
                old = play.get("left_behind", ())
                follow_ups = [s for s in follow_ups if s["id"] not in old or s["type"] in ("burn", "choose")]
                self._move(who, play, follow_ups, rules)
            else:
                self._change(who, play)

    def _move(self, who, move, follow_ups, rules):
        follow_ups = [s for s in follow_ups if s["type"] != "choose" or s["move"] == move.get("move")]
        if move.get("secret"):
            ruling = {"outcome": "held", "before": who["momentum"], "after": who["momentum"]}
        else:
            self._inputs[move["id"]] = dict(who), move, follow_ups, rules
            ruling = play_move(who, move, follow_ups, rules)
        self.rulings[move["id"]] = ruling | {"character": move["character"]}

    def _change(self, who, play):
        if play["type"] == "adjust":
            who["momentum"] = play["to"] if "to" in play else who["momentum"] + play["by"]
        elif play["type"] == "condition":
            held = who["conditions"]
            who["conditions"] = held | {play["name"]} if play["active"] else held - {play["name"]}
        elif play["type"] in ("declare", "sheet"):
            who.update({name: value for name, value in play.items() if name in who})
        elif play["type"] == "mark":
            left = who[play["track"]] + play["by"]
            who[play["track"]], who["momentum"] = max(0, min(left, 5)), who["momentum"] + min(left, 0)
        keep_in_limits(who)

    def characters(self):
        return {
            name: {
                **{field: who[field] for field in ("momentum", "health", "spirit")},
                **dict(zip(("reset", "max"), limits(who), strict=True)),
                "conditions": sorted(who["conditions"]),
            }
            for name, who in self.sheets.items()
        }

    def as_logged(self, command):
        """A burn, re-roll, ignored die or choice, tied to its move. None if the rules forbid it."""
        burner = command["type"] == "burn" and self.timeline.who(command["character"])
        target = self.timeline.original(command.get("target") or self.latest.get(burner))
        if target not in self._inputs:
            return None
        who, move, follow_ups, rules = self._inputs[target]
        follow_up = command | {"target": target}
        if command["type"] == "choose":
            return self._choice(follow_up, move, who)
        if self.latest[move["character"]] != target or burner not in (False, move["character"]):
            return None

        done = {s["type"] for s in follow_ups if not s.get("asset")}
        if command.get("asset"):
            has_dice = move.get("progress") is None if "action_die" in command else any(command["challenge"])
            return follow_up if has_dice and "burn" not in done else None
        if command["type"] == "reroll" and not self.rules.get("combat_options", True):
            return None
        if "burn" in done or (command["type"] == "reroll" and "reroll" in done):
            return None
        rerolled, ignored = set(), set()
        for each in (*follow_ups, follow_up):
            rerolled |= {
                p for p, face in enumerate(each.get("challenge", ())) if face and "asset" not in each
            }
            marked = {p for p, mark in enumerate(each.get("ignore") or each.get("dice") or ()) if mark}
            fresh, ignored = rerolled - ignored, ignored | (marked & rerolled)
        if marked and not (marked <= fresh and "risky_striker_3" in who["abilities"]):
            return None
        if command["type"] == "ignore":
            return follow_up if marked else None
        flags = play_move(dict(who), move, [*follow_ups, follow_up], rules)["flags"]
        return None if f"{command['type']}_not_allowed" in flags else follow_up

    def _choice(self, choice, move, who):
        outcome, options = self.rulings[move["id"]]["outcome"], choice["options"]
        offer = on_offer(move, OUTCOMES.index(outcome))
        past_healing = who["health"] == 0 or "wounded" in who["conditions"]
        if past_healing and 0 in options and (move.get("move") or "").endswith("endure_harm"):
            return None
        if isinstance(offer, tuple) and len(options) <= offer[0] and all(i < len(offer[1]) for i in options):
            return choice | {"outcome": outcome, "move": move["move"]}
        return None
