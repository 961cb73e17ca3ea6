"""Works out from an archive alone who the GM is, and which characters the players play."""

from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from momentum_adapters.readings import D20Test, IronswornMove
from momentum_adapters.roll20.message import UNKNOWN, Message, speaker_named
from momentum_adapters.roll20.speakers import cast
from momentum_adapters.strangers import strangers


class Sender(Struct, frozen=True):
    """What one message shows of who sent it."""

    name: str
    player: str | None
    own: bool  # sent by whoever saved the archive
    another: bool  # surely not sent by them, if the archive marks their messages at all
    signed_gm: bool
    guessed: bool
    to: str | None  # the players that it was whispered to


def likely_monsters(rolls: list[tuple[D20Test | IronswornMove, Sender]]) -> set[str] | None:
    """The `strangers` of an archive that shows no GM. The guess never decides who may read a whisper."""
    users: dict[str, set[str]] = defaultdict(set)
    for roll, sender in rolls:
        if sender.player:
            users[roll.speaker.id].add(sender.player)
    # A player often rolls under two names: their own, and their character's.
    found = strangers([roll for roll, _ in rolls], users, lead=2)
    return found and found - {roll.speaker.id for roll, sender in rolls if not sender.player}


class Senders:
    def __init__(self) -> None:
        self._seen: dict[Sender, Sender] = {}
        self._characters: dict[Sender, set[str]] = defaultdict(set)
        self._gms: set[str] = set()
        self._saved_by_gm = False

    def saved_by_gm(self, player: str | None) -> None:
        self._saved_by_gm = True
        self._gms |= {player} if player else set()

    def note(self, message: Message, characters: list[str]) -> Sender:
        sender = Sender(
            message.name,
            message.player,
            message.own,
            another=message.type == "general" and not message.own,
            signed_gm=message.signed_gm or message.type == "desc",
            guessed=message.guessed,
            to=message.to if message.to != "gm" and message.player else None,
        )
        sender = self._seen.setdefault(sender, sender)
        self._characters[sender].update(characters)
        return sender

    def settle(self) -> None:
        """Call once every message is noted: the GM may first sign a message on the last page."""
        own = [each for each in self._seen if each.own]
        self._gms |= {each.player for each in self._seen if each.signed_gm and each.player}
        self._saved_by_gm |= any(each.signed_gm or each.player in self._gms for each in own)
        self._gms |= {each.player for each in own if each.player and self._saved_by_gm}
        self._gm_is_marked = self._saved_by_gm and bool(own)
        self._by_name: dict[str, bool] = {}  # whether only the GM has spoken under a name
        self._first_names: dict[str, str] = {}
        for each in self._seen:
            if (gm := self._shows_gm(each)) is not None:
                self._by_name[each.name] = gm and self._by_name.get(each.name, True)
            if each.player and each.name != UNKNOWN:
                self._first_names.setdefault(each.player, each.name)
        self._played: set[str] = set()
        for each in self._seen:
            if self._is_gm(each) is False:
                self._played |= {speaker_named(each.name).id, *self._characters[each]}

    @property
    def found_gm(self) -> bool:
        return any(map(self._shows_gm, self._seen))

    def _shows_gm(self, sender: Sender) -> bool | None:
        if sender.signed_gm:
            return True
        if sender.player:
            return sender.player in self._gms
        if sender.own:
            return self._saved_by_gm
        return False if sender.another and self._gm_is_marked else None

    def _is_gm(self, sender: Sender) -> bool | None:
        """The page gives a player id only with typed rolls, so other messages go by their name."""
        shown = self._shows_gm(sender)
        return self._by_name.get(sender.name, sender.guessed or None) if shown is None else shown

    def between_players(self, sender: Sender) -> bool:
        if sender.to is None or self._is_gm(sender):
            return False
        return self._gms.isdisjoint(sender.to.split(","))

    def cast(self, roll: D20Test | IronswornMove, sender: Sender) -> D20Test | IronswornMove:
        if roll.speaker.name == UNKNOWN and (name := self._first_names.get(sender.player or "")):
            roll = replace(roll, speaker=speaker_named(name, npc=roll.speaker.npc), player_name=name)
        as_themself = sender.signed_gm and roll.speaker.name == sender.name
        played = roll.speaker.id in self._played and not as_themself
        return cast(roll, by_gm=bool(self._is_gm(sender)), played=played)
