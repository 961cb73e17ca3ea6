"""A message as the chat draws it, in the live page or a saved one."""

import html
import re

from selectolax.lexbor import LexborNode

from momentum_adapters.limits import MAX_NAME
from momentum_adapters.readings import Unreadable
from momentum_adapters.roll20 import privacy
from momentum_adapters.roll20.dice import Face, Roll
from momentum_adapters.roll20.formula import rebuilt
from momentum_adapters.roll20.limits import MAX_INLINE, refuse_over
from momentum_adapters.roll20.markup import classes_of, lines_of, number_in, parsed, sheet_of, text_of
from momentum_adapters.roll20.message import INLINE, Message, squeezed, time_in

_TYPES = ("rollresult", "whisper", "emote", "desc", "general")
_TEMPLATE = re.compile(r"sheet-rolltemplate-(\S+)")
_WHISPER = re.compile(r"\((To|From) (.*)\)")
_IMAGE = re.compile(r"<img\b[^<>]*>")
_FACE = r"<span class=.basicdiceroll([^<>]*)>([^<>]*)</span>"
_THROW = re.compile(rf"\((?:{_FACE}\+?)*\)")


def from_dom(markup: str, message_id: str, run_by: str) -> Message:
    """`run_by` is the name above the run of messages, for one that has none of its own."""
    node = parsed(markup).css_first(".message")
    if node is None:
        raise Unreadable("The message's `html` holds no element of class `message`.")
    classes = classes_of(node)
    message = Message(
        id=f"roll20:{message_id}",
        type=next((kind for kind in _TYPES if kind in classes), "other"),
        player=(node.attributes.get("data-playerid") or "")[:MAX_NAME] or None,
        own="you" in classes,
        made_at=time_in(message_id),
    )
    if message.player == "API":
        message.player = None
    _read_sender(message, node, run_by, classes)
    if "hidden-message" in classes:
        message.type = "hidden"
    if node.css_first("rolltemplate, .sheetroll") or "advancedroll" in classes:
        message.template, message.card, message.text = sheet_of(node), node, lines_of(node)
        message.named = {}
        return message
    inline = node.css(".inlinerollresult")
    refuse_over(MAX_INLINE, len(inline), "inline rolls")
    for index, shown in enumerate(inline):
        message.inline[index] = _tooltip_roll(shown)
        shown.insert_before(f"$[[{index}]]")
        shown.remove(recursive=False)
    if node.css_first(".rolled"):
        message.typed = _typed_roll(message, node)
        return message
    if card := node.css_first('[class*="sheet-rolltemplate-"]'):
        name = _TEMPLATE.search(card.attributes.get("class") or "")
        message.template, message.card = name[1] if name else "default", card
    message.text = lines_of(node)
    refuse_over(MAX_INLINE, message.text.count("$[["), "inline rolls")
    return message


def _read_sender(message: Message, node: LexborNode, run_by: str, classes: set[str]) -> None:
    by = ""
    for child in list(node.iter()):
        if (part := classes_of(child)) & {"by", "tstamp", "flyout"}:
            by = child.text() if "by" in part else by
            child.remove(recursive=False)
    if message.type not in ("emote", "desc"):  # these have no name above them, whatever came before
        message.who = squeezed(by or run_by).removesuffix(":").strip()
    message.privacy = privacy.of_page(classes, message.who, text_of(node, ".formula"))
    # Only the class shows a whisper: anyone can call themself "(To GM)".
    if (
        classes & {"private", "whisper"}
        and message.type != "rollresult"
        and (whisper := _WHISPER.fullmatch(message.who))
    ):
        message.type = "whisper"
        if whisper[1] == "To":
            message.own, message.who = True, ""
            message.to = "gm" if whisper[2].lower() == "gm" else whisper[2]
        else:
            message.who, message.to = whisper[2].strip(), "gm"


def tooltip_rolls(card: LexborNode) -> list[Roll]:
    """The rolls that a Beacon card shows."""
    shown = card.css(":is(.rt-formula__evaluated-string, .inlinerollresult, [data-rollname])")
    refuse_over(MAX_INLINE, len(shown), "rolls")
    return [_tooltip_roll(each) for each in shown]


def _tooltip_roll(shown: LexborNode) -> Roll:
    """An inline roll, from its tooltip: "Rolling FORMULA = DICE"."""
    attributes = shown.attributes
    titles = (attributes.get(name) for name in ("title", "original-title", "data-original-title"))
    title = squeezed(_IMAGE.sub("", next(filter(None, titles), "")))
    formula, _, dice = title.removeprefix("Rolling ").rpartition(" = ")
    throws = [
        [Face(number_in(face), "dropped" in marks) for marks, face in re.findall(_FACE, throw[0])]
        for throw in _THROW.finditer(dice)
    ]
    return rebuilt(html.unescape(formula), throws, number_in(shown.text()) or 0)


def _typed_roll(message: Message, node: LexborNode) -> Roll:
    def total(inline: re.Match[str]) -> str:
        return "".join(str(roll.total) for roll in message.rolls_in(inline[0]))

    formula = INLINE.sub(total, text_of(node, ".formula"))
    throws = [
        [
            Face(number_in(text_of(die, ".didroll")), "dropped" in classes_of(die))
            for die in throw.css(".diceroll")
        ]
        for throw in node.css(".dicegrouping")
    ]
    formula = re.sub(r"^(?:\([^()]*\) ?)?rolling ?", "", formula, flags=re.I)  # "(To GM) rolling 1d20"
    return rebuilt(formula, throws, number_in(text_of(node, ".rolled")) or 0)
