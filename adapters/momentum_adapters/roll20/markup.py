"""Reading the HTML of one message."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from momentum_adapters.limits import MAX_NAME
from momentum_adapters.readings import Unreadable
from momentum_adapters.roll20.limits import MAX_CONTENT, MAX_ELEMENTS, MAX_NESTING, MAX_WORDS, refuse_over
from momentum_adapters.roll20.message import squeezed

_BLOCKS = {"div", "p", "br", "tr", "li", "caption", "h1", "h2", "h3", "h4", "h5"}
_NUMBER = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]+)?")
_WORD = re.compile(r"""[^\s/"']+""")
_TOO_DEEP = " > ".join(["body", *"*" * (MAX_NESTING + 1)])
_STYLING = re.compile(r"<(/?)(?:a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)(?=[\s/>])", re.I)


def parsed(markup: str) -> LexborHTMLParser:
    refuse_over(MAX_CONTENT, len(markup), "characters of HTML")
    refuse_over(MAX_ELEMENTS, markup.count("<") - markup.count("</"), "HTML elements")
    if len(markup) > MAX_WORDS:
        refuse_over(MAX_WORDS, len(_WORD.findall(markup)), "words of HTML")
    # HTML reopens an unclosed <b> in every later paragraph, so a few thousand would fill the memory.
    tree = LexborHTMLParser(_STYLING.sub(r"<\1mark", markup))
    if markup.count("<") > MAX_NESTING and tree.css_first(_TOO_DEEP):
        raise Unreadable(f"The Roll20 message nests its HTML past the limit of {MAX_NESTING} levels.")
    return tree


def classes_of(node: LexborNode) -> set[str]:
    return set((node.attributes.get("class") or "").split())


def number_in(text: str | None) -> float | None:
    number = _NUMBER.search(text or "")
    return float(number[0]) if number else None


def text_of(node: LexborNode, selector: str) -> str:
    found = node.css_first(selector)
    return squeezed(found.text()) if found else ""


def sheet_of(card: LexborNode) -> str:
    """The name that a Beacon sheet gives its card."""
    root = card.css_first("rolltemplate")
    names = (root.attributes.get("class") or "").split() if root else []
    if any(name.startswith("dnd-2024") for name in names):
        return "dnd-2024"
    return names[0][:MAX_NAME] if names else "Beacon"


def lines_of(node: LexborNode) -> str:
    """The text, with a line for each line on the screen, however the HTML itself is wrapped."""
    parts = []
    for part in node.traverse(include_text=True):
        if part.is_text_node:
            parts.append((part.text_content or "").replace("\n", " "))
        else:
            parts.append("\n" if part.tag in _BLOCKS else " " if part.tag in ("td", "th") else "")
    return "\n".join(filter(None, map(squeezed, "".join(parts).split("\n"))))
