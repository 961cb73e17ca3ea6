"""The timeline of docs/protocol.md for any game, worked out from nothing each time, on plain commands.

It shares no code with the service, and is slow on purpose. A game's own naive fold walks `plays()`.
"""

WAIT = 600  # seconds


class NaiveTimeline:
    def __init__(self, roll="roll", dice=("die", "total"), sort=lambda roll: roll["kind"], exclusive=()):
        """`roll` is the type that can be replayed. Amending one field of `exclusive` clears the rest."""
        self.roll, self.dice, self.sort, self.exclusive = roll, dice, sort, exclusive
        self.log = {}  # accepted commands by id, in order
        self.times = {}  # in seconds, by id
        self.private = set()  # the ids of a VTT's messages, and of their versions, that not everyone saw
        self.answered = {}  # an answer's id: the roll that waited, and the replay
        self.between_npcs = set()  # the ids of such `same_as` links
        self.asked = {}  # a replay's id: the rolls that it was for

    def add(self, command, now=0):
        """Logs an accepted command. An amendment with `by_vtt` is a VTT's new version of its message."""
        if command["type"] == self.roll:
            self._answer(command, now)
        elif command["type"] == "character" and command.get("same_as"):
            real, plays = self.who(command["same_as"]), [play for play in self.plays() if "npc" in play]
            party = {play["character"] for play in plays if not play["npc"]}
            has_rolled = any(play["type"] == self.roll and play["character"] == real for play in plays)
            if has_rolled and not party & {real, self.who(command["character"])}:
                self.between_npcs.add(command["id"])
        elif command["type"] == "replay":
            target = self.log[command["target"]]
            again = {self.original(roll) for roll in target.get("rolls", [target["id"]])}
            self.asked[command["id"]] = [roll for roll in self.log if roll in again]
        self.log[command["id"]], self.times[command["id"]] = command, now

    def waits(self, now):
        """Each waiting roll with its replay, oldest first, going only by the commands that count."""
        waits = []
        for command in self.counting():
            id = command["id"]
            if command["type"] == "end_session":
                waits = []
            elif command["type"] == "replay":
                waits = [wait for wait in waits if wait[0] not in self.asked[id]]
                waits += [(roll, id) for roll in self.asked[id] if not command.get("with")]
            elif id in self.answered:
                waits = [wait for wait in waits if wait != self.answered[id]]
        undone = self.undone()
        return [wait for wait in waits if wait[0] not in undone and now - self.times[wait[1]] < WAIT]

    def _answer(self, new, now):
        for wait in self.waits(now):
            old = self.values(wait[0])
            same = (self.who(old["character"]), self.sort(old)) == (
                self.who(new["character"]),
                self.sort(new),
            )
            purposes = {(roll.get("move") or roll.get("label") or "").casefold() for roll in (old, new)}
            known = self.target(new) in ({}, self.target(old), self.target(self.log[wait[0]]))
            if same and (len(purposes) == 1 or ("" in purposes and known)):
                self.answered[new["id"]] = wait
                return

    def target(self, roll):
        found = {name: roll.get(name) for name in self.exclusive}
        return found if any(value is not None for value in found.values()) else {}

    def undone(self):
        undone = set()
        for command in reversed(self.log.values()):
            if command["type"] == "undo" and command["id"] not in undone:
                undone.update(command["targets"])
        return undone

    def counting(self, *types):
        undone = self.undone()
        return [c for c in self.log.values() if c["id"] not in undone and (not types or c["type"] in types)]

    # Who is who

    def described(self, character, field, default):
        said = [c[field] for c in self.counting("character") if c["character"] == character and field in c]
        return said[-1] if said else default

    def who(self, character):
        """None if `same_as` goes round in a circle."""
        seen = []
        while character not in seen:
            seen.append(character)
            if (character := self.described(character, "same_as", None)) is None:
                return seen[-1]
        return None

    def is_npc(self, character, said_so=False):
        real = self.who(character)
        links = (c for c in self.counting("character") if c["id"] in self.between_npcs)
        linked = any(real in (link["character"], link["same_as"]) for link in links)
        return not self.described(real, "tracked", not linked and (real != character or not said_so))

    # Answers

    def lent(self):
        """Each `with` roll: the roll that it answers, and its replay. Of two that clash, the first wins."""
        lent = {}
        for replay in self.counting("replay"):
            if roll := replay.get("with"):
                original = self.original(replay["target"], lent)
                if roll != original and roll not in lent and roll not in [to for to, _ in lent.values()]:
                    lent[roll] = (original, replay["id"])
        return lent

    def original(self, roll, lent=None):
        lent = self.lent() if lent is None else lent
        while roll in self.answered or roll in lent:
            roll = (self.answered.get(roll) or lent[roll])[0]
        return roll

    def rolls(self, replays=False):
        """Every roll with today's values. What happens to an answer happens to the roll that it answers.

        With `replays`, a replayed roll has `left_behind`, all that was sent before its latest dice, and if
        those were blind `until_release`, the values that count for as long as they are held.
        """
        undone, lent = self.undone(), self.lent()
        rolls = {id: dict(c) for id, c in self.log.items() if c["type"] == self.roll}
        passes_to = {}  # an answer: its roll, and whether its dice stand

        held_from, given_target = {}, set()

        def change(roll, values, thrown=False):
            was = rolls[roll]
            given_target.update([roll] * bool(values.keys() & set(self.exclusive)))
            if "secret" in values and not thrown:
                was.pop("until_release", None)
            elif values.get("secret") and not was.get("secret"):
                old = {name: was.get(name) for name in self.dice} | {"secret": False}
                was["until_release"] = old | {"left_behind": was.get("left_behind", ())}
                held_from[roll] = id
            rolls[roll].update(values)
            if roll in passes_to:
                original, stands = passes_to[roll]
                change(original, {k: v for k, v in values.items() if stands or k not in self.dice}, thrown)

        def answer(roll, original, replay):
            passes_to[roll] = (original, not undone & {roll, replay})
            if passes_to[roll][1]:
                secret = {"secret": True} if rolls[roll].get("secret") else {}
                change(original, {name: rolls[roll].get(name) for name in self.dice} | secret, True)
                rolls[original]["left_behind"] = list(self.log)[: list(self.log).index(id)]

        for id, (original, replay) in (self.answered | lent).items():
            if not undone & {id, replay} and not self.target(self.log[original]):
                rolls[original].update(self.target(self.log[id]))
        for id, command in sorted(self.log.items(), key=lambda item: not item[1].get("by_vtt")):
            if id in self.answered:
                answer(id, *self.answered[id])
            elif command["type"] == "replay" and lent.get(command.get("with"), (None, None))[1] == id:
                answer(command["with"], *lent[command["with"]])
            elif command["type"] == "amend" and id not in undone:
                values = {k: v for k, v in command.items() if k not in _NOT_VALUES}
                if values.keys() & set(self.exclusive):
                    values = dict.fromkeys(self.exclusive) | values
                for target in command["targets"]:
                    change(target, values)
        order = list(self.log)
        for roll, since in held_from.items():  # a DC that came with held dice is held too
            if (
                "until_release" in rolls[roll]
                and roll not in given_target
                and not self.target(self.log[roll])
            ):
                old = dict.fromkeys(self.exclusive)
                for id, (original, replay) in (self.answered | lent).items():
                    placed = order.index(id if id in self.answered else replay)
                    if original == roll and not undone & {id, replay} and placed < order.index(since):
                        old |= self.target(self.log[id])
                rolls[roll]["until_release"] |= old
        left_out = () if replays else ("left_behind", "until_release")
        return {id: {k: v for k, v in roll.items() if k not in left_out} for id, roll in rolls.items()}

    def values(self, roll):
        return self.rolls()[roll]

    def plays(self):
        """The commands that count, in order, less the answers.

        One that names a character has the real `character`, and `npc`. A roll has today's values, and in
        `rivals` the ids of the rolls that it is in a contest with.
        """
        rolls, lent, undone = self.rolls(replays=True), self.lent(), self.undone()
        contests = [{self.original(roll, lent) for roll in c["rolls"]} for c in self.counting("contest")]
        plays = []
        for command in self.counting():
            id, play = command["id"], dict(rolls.get(command["id"], command))
            if id in self.answered or id in lent:
                continue
            if id in rolls:
                play["rivals"] = {rival for pair in contests if id in pair for rival in pair} - {id} - undone
            if "character" in play and play["type"] != "amend":
                play["npc"] = self.is_npc(play["character"], play.get("npc", False))
                play["character"] = self.who(play["character"])
            plays.append(play)
        return plays


_NOT_VALUES = ("type", "id", "targets", "reason", "by_vtt")
