"""The estimates of docs/rules-d20.md, read literally: each is searched for in the whole of play."""

from itertools import pairwise
from math import ceil
from statistics import median

SAVES = {"Dexterity": "dex", "dex save": "dex", "Wisdom": "wis", "Death save": "death"}


def save_of(play):
    return play["save"] if play["type"] == "announce" else SAVES.get(play.get("label"), play.get("label"))


def kind_of(play):
    if play["type"] == "roll":
        return "death" if (play["kind"], save_of(play)) == ("save", "death") else play["kind"]
    ends_fight = play["type"] == "end_session" or play.get("set", {}).get("fight_dc", 0) is None
    return "end" if ends_fight else {"announce": "save"}.get(play["type"])


def estimate(timeline, plays, roll):
    kind, times = kind_of(roll), timeline.times
    if kind == "death":
        return None
    updates = [each for each in timeline.counting("amend") if each.get("by_vtt")]

    def is_public(play):
        versions = [play["id"], *(each["id"] for each in updates if each["targets"] == [play["id"]])]
        return not play.get("secret") and versions[-1] not in timeline.private

    kinds = (kind, "end") if kind == "attack" else (kind,)
    seen = [play for play in plays if play is roll or (kind_of(play) in kinds and is_public(play))]
    place, found = seen.index(roll), []
    for index, other in enumerate(seen):
        if other.get("dc") is None:
            continue
        span, apart = seen[min(index, place) : max(index, place) + 1], times[other["id"]] - times[roll["id"]]
        if kind == "attack":
            lulls = [times[later["id"]] - times[earlier["id"]] > 1800 for earlier, later in pairwise(span)]
            fits = not (other["npc"] or any(lulls) or "end" in map(kind_of, span))
        else:
            too_late = other["type"] == "announce" and index > place
            fits = kind == "save" and save_of(other) == save_of(roll) and abs(apart) <= 120 and not too_late
        if fits:
            anothers = kind == "attack" and other["character"] != roll["character"]
            found.append((anothers, abs(apart), len(span), index, other["dc"]))
    if found:
        return min(found)[-1]
    known = [
        p["dc"] for p in seen[:place] if p["type"] == "roll" and not p["npc"] and p.get("dc") is not None
    ]
    return ceil(median(known[-20:])) if len(known) >= 3 else None
