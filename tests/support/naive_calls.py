"""The calls of docs/rules-d20.md, read literally, for the labels of `random_play`."""

SUBJECTS = {"dex save": "Dexterity"}
SAVES = ("dex save", "Death save")


def _subject(command):
    return SUBJECTS.get(command.get("label"), command.get("label"))


def _kind(command):
    if command["type"] == "roll" and not command.get("bare"):
        return command["kind"]
    return "save" if command.get("label") in SAVES else None


def call_taken(timeline, rules, command, now):
    """The id of the call that a new roll or burn uses up, if any."""
    if command["type"] not in ("roll", "burn") or command.get("kind") == "attack":
        return None
    if command["type"] == "roll":
        unlabelled = command.get("bare") and not command.get("label")
        if unlabelled and (command["total"] == command["die"] or rules["bare_rolls"] == "ignore"):
            return None
        if timeline.is_npc(command["character"], command.get("npc", False)):
            return None
    calls = []
    for each in timeline.counting("call", "end_session"):
        calls = [*calls, each] if each["type"] == "call" else []
    calls = [call for call in calls if now - timeline.times[call["id"]] < 120]
    who = timeline.who(command["character"])
    used = {play.get("call") for play in timeline.plays() if play.get("character") == who}
    for index, call in reversed(list(enumerate(calls))):
        replaced = _subject(call) in map(_subject, calls[index + 1 :])
        same_kind = None in (_kind(call), _kind(command)) or _kind(call) == _kind(command)
        if (
            same_kind
            and _subject(command) in (None, _subject(call))
            and not replaced
            and call["id"] not in used
        ):
            return call["id"]
    return None


def apply_calls(timeline, plays):
    """Gives each roll its call's DC: as its own, or with no label as the guess `called`."""
    dcs = {call["id"]: call["dc"] for call in timeline.counting("call")}
    for play in plays:
        if play["type"] == "roll" and play.get("call") in dcs and not timeline.target(play):
            play["dc" if play.get("label") else "called"] = dcs[play["call"]]
