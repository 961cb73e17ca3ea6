"""docs/rules-d20.md, read literally, over the naive timeline."""

from tests.support.naive import NaiveTimeline
from tests.support.naive_calls import apply_calls
from tests.support.naive_estimates import estimate

RULES = {
    "default_dc": None,
    "fight_dc": None,
    "estimate_dcs": False,
    "paused": False,
    "naturals": "always",
    "contest_dc": "total",
    "burn_above_reset": False,
    "secret_rolls": "hold",
    "bare_rolls": "count",
    "ignored_conditions": [],
    "start": 12,
    "reset": 12,
    "reset_floor": 10,
    "maximum": 20,
    "maximum_floor": 18,
    "margin": 5,
    "low_below": 10,
    "burn_from": 11,
}


def d20_timeline():
    return NaiveTimeline(exclusive=("dc", "verdict"))


class NaiveTable:
    """`characters` and `rulings` by id, shaped as in a reply, and today's `rules`."""

    def __init__(self, timeline, pinned=None):
        self.characters, self.rulings, self.rules = {}, {}, RULES | (pinned or {})
        plays, rules = timeline.plays(), self.rules
        for play in plays:
            if play["type"] == "rules":
                rules = rules | play["set"] | (pinned or {})
            elif play["type"] == "end_session":
                rules = rules | {"fight_dc": None} | (pinned or {})
            play["rules"] = rules
            play["held"] = play.get("secret") and not play.get("npc") and rules["secret_rolls"] == "hold"
            if play["held"] and "until_release" in play:
                play |= play["until_release"] | {"held": False}
        apply_calls(timeline, plays)
        for play in plays:
            if play["type"] == "roll" and play["rules"]["estimate_dcs"]:
                play["idle"] = play.get("bare") and play["total"] == play["die"] and not play.get("label")
                play["estimate"] = estimate(timeline, plays, play)
        for play in plays:
            self.rules = play["rules"]
            if play.get("npc") is False and play["type"] != "amend":
                who = play["character"]
                if who not in self.characters:
                    self.characters[who] = self.newcomer(who) | {"name": timeline.described(who, "name", who)}
                rivals = [p for p in plays if p["id"] in play.get("rivals", ()) and not p["held"]]
                self._play(self.characters[who], play, rivals)
            for character in self.characters.values():
                self._limit(character)

    def newcomer(self, who):
        return self._limit({"id": who, "momentum": self.rules["start"], "conditions": [], "exhaustion": 0})

    def _limit(self, character):
        rules = self.rules
        held = {*character["conditions"], *["exhaustion"] * character["exhaustion"]}
        negative = len(held - {name.strip().lower() for name in rules["ignored_conditions"]})
        character["reset"] = max(rules["reset"] - negative, rules["reset_floor"])
        character["max"] = max(rules["maximum"] - negative, rules["maximum_floor"])
        character["momentum"] = max(1, min(character["momentum"], character["max"]))
        return character

    def may_burn(self, character, dc):
        score = character["momentum"]
        above_reset = score > character["reset"] or not self.rules["burn_above_reset"]
        return score >= self.rules["burn_from"] and above_reset and (dc is None or dc < score)

    def _play(self, character, play, rivals):
        before, flags = character["momentum"], []
        if play["type"] == "condition":
            name = {play["name"].strip().lower()}
            held = set(character["conditions"])
            character["conditions"] = sorted(held | name if play["active"] else held - name)
        elif play["type"] == "adjust":
            character["momentum"] = play["to"] if "to" in play else before + play["by"]
        elif play["type"] == "exhaustion":
            character["exhaustion"] = play["level"]
        elif play["type"] in ("burn", "roll"):
            if play["type"] == "roll":
                outcome, reasons = self._roll(character, play, rivals)
            else:
                flags = [] if self.may_burn(character, play.get("dc")) else ["burn_not_allowed"]
                outcome, reasons, character["momentum"] = "success", ["burned"], character["reset"]
            self.rulings[play["id"]] = {
                "entry": play["id"],
                "character": character["id"],
                "outcome": outcome,
                "before": before,
                "after": character["momentum"],
                "reasons": reasons,
                "flags": flags,
            }

    def _margin(self, roll, rivals):
        rules = self.rules
        if roll.get("verdict") and not rivals:
            wide = rules["margin"]
            return {"well_above": wide, "above": 0, "below": -1, "well_below": -wide}[roll["verdict"]]
        contest = max((rival[rules["contest_dc"]] for rival in rivals), default=None)
        fight = rules["fight_dc"] if roll["kind"] == "attack" else None
        guesses = () if roll.get("idle") else (roll.get("estimate"), rules["default_dc"])
        dcs = [dc for dc in (contest, roll.get("dc"), fight, roll.get("called"), *guesses) if dc is not None]
        return roll["total"] - dcs[0] if dcs else None

    def _roll(self, character, roll, rivals):
        rules, score, die = self.rules, character["momentum"], roll["die"]
        if roll["held"]:
            return "held", []
        has_own = rivals or roll.get("dc") is not None or roll.get("verdict")
        if rules["paused"] or (roll.get("bare") and rules["bare_rolls"] == "ignore" and not has_own):
            return "unknown", []
        margin, always = self._margin(roll, rivals), rules["naturals"] == "always"
        beat = margin is not None and margin >= rules["margin"]
        missed = margin is not None and margin <= -rules["margin"]
        low = score < rules["low_below"] and die == 20 - score
        table = [
            (die == 20 and (always or beat), 2, ["natural_20"]),
            (die == 1 and (always or missed), -2, ["natural_1"]),
            (missed, -1, ["missed_by_5"]),
            (low, 0, []),
            (beat, 1, ["beat_by_5"]),
            (True, 0, []),
        ]
        change, reasons = next(row[1:] for row in table if row[0])
        reasons += ["low_momentum"] * low
        if score + change > character["max"]:
            reasons.append("at_maximum")
        if change < 0 and score == 1 and character["exhaustion"] < 6:
            character["exhaustion"] += 1
            reasons.append("exhaustion")
        character["momentum"] = max(1, min(score + change, character["max"]))

        if low or (roll["kind"] == "attack" and die == 1):
            return "failure", reasons
        if roll["kind"] == "attack" and die == 20:
            return "success", reasons
        if margin is None or (margin == 0 and rivals):
            return "unknown" if margin is None else "tie", reasons
        return "success" if margin >= 0 else "failure", reasons
