"""Ironsworn once more, straight from docs/rules-ironsworn.md, sharing no code with the service."""

HALF_HARM = {"troublesome": 1, "dangerous": 1, "formidable": 2, "extreme": 2, "epic": 3}
OUTCOMES = ["miss", "weak_hit", "strong_hit"]

# By move and dice beaten: a fixed amount, or a choice as (picks, [(momentum, harm), ...]).
PAYS = {
    "face_danger": {2: 1, 1: (1, [(-1, 0), (0, 0), (0, 0), (0, 0)])},
    "gather_information": {2: 2, 1: 1},
    "make_camp": {2: (2, [(1, 0), *[(0, 0)] * 4]), 1: (1, [(1, 0), *[(0, 0)] * 4])},
    "clash": {2: (1, [(1, 0), (0, 1)])},
    "endure_harm": {2: (1, [(-1, 0), (1, 0)]), 0: -1},
}
# What an option does to a track, by move and option.
TRACKS = {
    "face_danger": {1: ("health", -1), 2: ("spirit", -1)},
    "make_camp": {1: ("health", 1), 2: ("health", 1), 3: ("spirit", 1)},
    "endure_harm": {0: ("health", 1)},
}


def on_offer(move, beaten):
    """All of the moves above are action moves."""
    name = (move.get("move") or "").split("/")[-1]
    return PAYS.get(name, {}).get(beaten, 0) if move.get("progress") is None else 0


def new_character():
    return {
        **{"momentum": 2, "health": 5, "spirit": 5, "reset_bonus": 0, "abilities": [], "conditions": set()},
        **{"trade_blows": None, "risky_strike": False, "just_traded": False},
    }


def limits(who):
    """The reset and the maximum."""
    count = len(who["conditions"])
    return min(10 - count, max(0, max(0, 2 - count) + who["reset_bonus"])), 10 - count


def keep_in_limits(who):
    who["momentum"] = max(-6, min(who["momentum"], limits(who)[1]))


def count_beaten(score, dice, ignored=()):
    return sum(1 for place in (0, 1) if place in ignored or score > dice[place])


def play_move(who, move, follow_ups=(), rules=None):
    """Applies a move and its follow-ups to the character `who`, in place, and returns the ruling.

    A choice among the follow-ups carries the `outcome` that it was made for.
    """
    rules, name = rules or {}, (move.get("move") or "").split("/")[-1]
    before, abilities, flags = who["momentum"], who["abilities"], set()

    def score_with(action_die):
        if move.get("progress") is not None:
            return move["progress"]
        score = move["bonus"]
        if not (before < 0 and abs(before) == action_die):
            score += action_die
        if who["just_traded"] and name == "endure_harm":
            score += 1
        return min(score, 10)

    score = score_with(move.get("action_die"))

    dice, rerolled, ignored, burned = list(move["challenge"]), set(), set(), False
    for follow_up in follow_ups:
        marks = follow_up.get("ignore") or follow_up.get("dice") or (False, False)
        if follow_up["type"] == "burn":
            burned = True
        if follow_up.get("asset"):
            if burned:
                flags.add("reroll_not_allowed")
            dice = [new or old for new, old in zip(follow_up["challenge"], dice, strict=True)]
            if follow_up.get("action_die") and move.get("progress") is None:
                lifted = len(rerolled) == 2 and "risky_striker_1" in abilities
                score = min(score_with(follow_up["action_die"]) + lifted, 10)
        elif follow_up["type"] == "reroll":
            again = {place for place in (0, 1) if follow_up["challenge"][place] is not None}
            declared = name == "strike" and (move.get("risky_strike") or who["risky_strike"])
            if not declared or rerolled or burned or not again or any(dice[p] >= score for p in again):
                flags.add("reroll_not_allowed")
            for place in again:
                dice[place] = follow_up["challenge"][place]
            if len(again) == 2 and "risky_striker_1" in abilities:
                score = min(score + 1, 10)
            rerolled |= again
        if more := {place for place in rerolled - ignored if marks[place]}:
            if burned or "risky_striker_3" not in abilities:
                flags.add("reroll_not_allowed")
            ignored |= more
    if burned:
        better = count_beaten(before, dice, ignored) > count_beaten(score, dice, ignored)
        if move.get("progress") is not None or not better:
            flags.add("burn_not_allowed")
        score = before
    beaten = count_beaten(score, dice, ignored)

    momentum, pays, opening = limits(who)[0] if burned else before, on_offer(move, beaten), 0
    marks = []
    if isinstance(pays, tuple):
        made = [s for s in follow_ups if s["type"] == "choose" and s["outcome"] == OUTCOMES[beaten]]
        taken = [pays[1][index] for index in made[-1]["options"]] if made else []
        pays, opening = sum(option[0] for option in taken), sum(option[1] for option in taken)
        marks = [TRACKS.get(name, {}).get(index) for index in made[-1]["options"]] if made else []
    if rules.get("rewards") != "manual":
        momentum += pays
        for track, by in filter(None, marks):
            if by < 0 and who[track] == 0:
                momentum -= 1
            elif by < 0 or {"health": "wounded", "spirit": "shaken"}[track] not in who["conditions"]:
                who[track] = min(5, who[track] + by)
    if rerolled and "risky_striker_2" in abilities:
        momentum += 1
    if rules.get("risky_strike_cost"):
        momentum -= len(rerolled)

    harm, who["just_traded"] = {}, False
    if name in ("strike", "clash"):
        harm = {"harm_dealt": 0, "harm_taken": 0}
        foe = move.get("trade_blows") or who["trade_blows"]
        who["trade_blows"], who["risky_strike"] = None, False
        if beaten:
            dealt = move.get("harm", 2) + opening + (1 if (name, beaten) == ("strike", 2) else 0)
            for place in rerolled:
                lost = place not in ignored and dice[place] >= score
                dealt += -1 if lost and rules.get("risky_strike_penalty") else 1
            harm["harm_dealt"] = max(0, dealt + (1 if foe else 0))
        if beaten and foe:
            less = 1 if "master_at_trading_blows_1" in abilities and HALF_HARM[foe] > 1 else 0
            harm["harm_taken"] = HALF_HARM[foe] - less
            momentum += 1 if "master_at_trading_blows_2" in abilities else 0
            who["just_traded"] = "master_at_trading_blows_3" in abilities
    for track, points in (("health", harm.get("harm_taken", 0)), ("spirit", len(ignored))):
        for _ in range(points):
            if who[track] > 0:
                who[track] -= 1
            else:
                momentum -= 1

    who["momentum"] = momentum
    keep_in_limits(who)
    return {
        **{"outcome": OUTCOMES[beaten], "before": before, "after": who["momentum"], "flags": sorted(flags)},
        **{"score": score, "match": dice[0] == dice[1], "setback": max(0, -6 - momentum), **harm},
    }
