"""A made-up language with no Latin letter, which stands in for Russian. What is left in Latin is English."""

import re
import runpy
import sys
from functools import cache
from pathlib import Path
from string import ascii_letters
from types import SimpleNamespace

ROOT = Path(__file__).parents[2]
CODE = "ru"
catalogues = SimpleNamespace(**runpy.run_path(str(ROOT / ".ci/catalogues.py")))
_SMALL = "абцдефгхийклмнопярстувшжыз"
_LETTERS = str.maketrans(ascii_letters, _SMALL + _SMALL.upper())


def pseudo(message):
    """A message in the made-up language. Its places stay as they are."""
    return re.sub(
        r"\{[^}]*\}|[^{]+",
        lambda part: part[0] if part[0][0] == "{" else part[0].translate(_LETTERS),
        message,
    )


@cache
def _catalogue():
    made = catalogues.translated(ROOT, CODE, catalogues.extracted(ROOT))
    for message in filter(lambda each: each.id, made):
        forms = [pseudo(each) for each in catalogues.forms(message.id)]
        message.string = (*forms, forms[-1]) if message.pluralizable else forms[0]
    return made


def write_for_service(folder):
    (folder / f"{CODE}.po").write_bytes(catalogues.as_file(_catalogue()))
    return folder


def for_shims():
    """What stands in for `link/translations.mjs`."""
    return catalogues.for_shims({CODE: _catalogue()})


def momentum_command(folder):
    """The `momentum` command, for a service that speaks the made-up language."""
    start = (
        "import pathlib; from momentum_service import cli, languages;"
        f"languages.FOLDER = pathlib.Path({str(write_for_service(folder))!r}); cli.main()"
    )
    return [sys.executable, "-c", start]


def english_in(texts, names):
    """The texts that hold a Latin word, other than these names, hashes and dice such as d20."""
    allowed = {word for name in names for word in re.findall("[a-z]{2,}", name.lower())}
    return sorted({text for text in texts if set(re.findall(r"\b[a-z]{2,}\b", text.lower())) - allowed})


def words_on(page, selector):
    """Each text, tooltip and spoken label within these elements, whether it is on show or not."""
    gather = """(roots) => roots.flatMap(function words(node) {
        if (node.nodeType === Node.TEXT_NODE) return [node.data];
        if (node.matches?.("style, script, noscript")) return [];
        const own = ["title", "aria-label", "placeholder"].map((name) => node.getAttribute?.(name) ?? "");
        return [...own, ...[...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])].flatMap(words)];
    })"""
    return page.locator(selector).evaluate_all(gather)
