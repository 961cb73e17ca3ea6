"""One chat message in the same terms, whether it came from the feed or from the page."""

import re
import unicodedata

from msgspec import Struct
from selectolax.lexbor import LexborNode

from momentum_adapters.check_mark import MARK
from momentum_adapters.limits import MAX_LABEL, MAX_NAME
from momentum_adapters.readings import D20Test, Dice, Ignored, Kind, Save, Speaker
from momentum_adapters.roll20.dice import Roll
from momentum_adapters.roll20.privacy import Privacy

UNKNOWN = "Unknown speaker"
INLINE = re.compile(r"\$\[\[([0-9]{1,4})(?:\.computed)?\]\]")

_PUSH_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
_PUSH_ID = re.compile(r"-[-\w]{19}", re.ASCII)


class Message(Struct, kw_only=True):
    id: str  # with its "roll20:" prefix
    type: str
    who: str = ""  # the name spoken as, with any " (GM)"
    guessed: bool = False  # that name is only the first words of an emote
    player: str | None = None
    own: bool = False  # sent from the browser whose page this is
    to: str | None = None  # a whisper's target: "gm", or players
    made_at: int | None = None
    privacy: Privacy = "private"
    final: bool = True  # in live chat, a Beacon sheet may write a new card under the same id
    text: str = ""  # in which $[[0]] stands for inline[0]
    inline: dict[int, Roll] = {}
    typed: Roll | None = None
    named: dict[str, Roll] | None = None  # set on a Beacon card alone: its rolls, if the feed has them
    template: str | None = None
    fields: dict[str, str] = {}  # a card's {{key=value}} fields; the page has `card` in their place
    card: LexborNode | None = None

    @property
    def name(self) -> str:
        return self.who.removesuffix("(GM)").strip()[:MAX_NAME] or UNKNOWN

    @property
    def source(self) -> str:
        """What made it, for a report that its d20 could not be read."""
        return f"Roll20, {self.template[:MAX_LABEL]}" if self.template else "Roll20"

    @property
    def public(self) -> bool:
        return self.privacy == "public"

    @property
    def secret(self) -> bool:
        return self.privacy == "blind"

    @property
    def lines(self) -> list[str]:
        """The text line by line, or a card's fields as the page would label them."""
        return [
            f"{key.replace('_', ' ')} {value}" for key, value in self.fields.items()
        ] or self.text.splitlines()

    @property
    def is_marked(self) -> bool:
        """Whether "Check this game" sent it."""
        return MARK in self.text or bool(self.typed and MARK in self.typed.formula + self.typed.comment)

    @property
    def signed_gm(self) -> bool:
        return self.who.endswith("(GM)")

    def rolls_in(self, text: str | None) -> list[Roll]:
        indexes = map(int, INLINE.findall(text or ""))
        return [self.inline[index] for index in indexes if index in self.inline]

    def speaker(self, character: str | None = None, *, npc: bool = False) -> Speaker:
        return speaker_named(character or self.name, npc=npc)

    def ignored(self, reason: str) -> Ignored:
        return Ignored(self.id, reason)

    def test(
        self,
        roll: Roll,
        speaker: Speaker,
        kind: Kind,
        label: str | None,
        *,
        dc: int | None = None,
        save: Save | None = None,
        other: Roll | None = None,
        extra: int = 0,
        bare: bool = False,
    ) -> D20Test:
        """`extra` is a bonus that was rolled apart, such as Bless."""
        if other and (other.d20s, other.total) == (roll.d20s, roll.total):
            other = None  # nothing to switch to, and the page draws a tie the same with or without advantage
        return D20Test(
            id=self.id,
            speaker=speaker,
            secret=self.secret,
            public=self.public,
            label=label,
            made_at=self.made_at,
            final=self.final,
            player=self.player,
            player_name=self.name,
            kind=kind,
            die=roll.d20s[0],
            total=roll.total + extra,
            dc=dc if roll.dc is None else roll.dc,
            save=save,
            bare=bare,
            other=Dice(other.d20s[0], other.total + extra) if other else None,
        )


def speaker_named(name: str, *, npc: bool = False) -> Speaker:
    """Most cards carry no character id, so the name, whatever its case and spacing, is the id."""
    name = squeezed(name)[:MAX_NAME] or UNKNOWN
    return Speaker(squeezed(unicodedata.normalize("NFKC", name).casefold())[:MAX_NAME], name, npc)


def squeezed(text: str) -> str:
    return " ".join(text.split())


def time_in(message_id: str) -> int | None:
    """The sender's clock, which the first eight characters of a Firebase push id encode."""
    if not _PUSH_ID.fullmatch(message_id):
        return None
    return sum(_PUSH_DIGITS.index(digit) * 64**place for place, digit in enumerate(message_id[7::-1]))
