"""Extracts the messages, brings each language's .po file in step, and writes the shims' translations.

With --check it changes nothing, and fails on a message that is missing, stale or has other places.
"""

import json
import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

import momentum_service.games  # noqa: F401 (it registers them)
from momentum_service.app.game import GAMES
from momentum_service.catalogue import LANGUAGES, TYPED

ROOT = Path(__file__).parent.parent
FOLDER = Path("service/momentum_service/languages")
FOR_SHIMS = Path("js-shim/link/translations.mjs")
SOURCES = {
    "python": ["service/momentum_service/**/*.py"],
    "javascript": [
        f"js-shim/{each}/**/*.mjs" for each in ("link", "widgets", "foundry", "roll20", "dashboard")
    ],
}
KEYWORDS = {
    **dict.fromkeys(["say", "to_say", "toSay"]),
    **dict.fromkeys(["say_count", "sayCount"], (1, 2)),
    "say_as": ((1, "c"), 2),
}
OPTIONS = {"jsx": False, "parse_template_string": True}
IMPORTS_SAY = re.compile(r"catalogue import (\(|.*say)|[sS]ay.* from .*/catalogue.mjs|^def say_count", re.M)
JS_CALL = re.compile(r'\b(?:say|sayCount|toSay)\(\s*("(?:[^"\\]|\\.)*")')
TYPED_HELP = "Each way that a person may type this, with commas between."
HEADER = """\
# {name}. These translations are model-made and unreviewed.
# CONTRIBUTING.md says how to correct one."""
# The headers that Babel adds would change with the day or with its version, or name nobody.
NEEDLESS = re.compile(
    rb'^"(Project-Id|Report-Msgid|POT-Creation|PO-Revision|Last-Translator|Language-Team|Generated-By).*\n',
    re.M,
)


def extracted(root: Path) -> Catalog:
    """Every message in the source, with the files that use it."""
    template = Catalog(fuzzy=False)
    for method, patterns in SOURCES.items():
        for path in sorted(path for pattern in patterns for path in root.glob(pattern)):
            source = path.read_text("utf-8")
            if not IMPORTS_SAY.search(source):  # the command line and the dashboard have a `say` of their own
                continue
            place = path.relative_to(root).as_posix().removeprefix("service/momentum_service/")
            for _, text, comments, context in extract_from_file(
                method, path, KEYWORDS, ["Translators:"], OPTIONS
            ):
                template.add(text, locations=[(place, 0)], auto_comments=comments, context=context)
            if method == "javascript":
                for literal in JS_CALL.findall(source):
                    if json.loads(literal) not in template:
                        sys.exit(f"{place}: Babel cannot see {literal}. Take it out of the call around it.")
    for name in sorted(
        {name for game in GAMES.values() for name in game.usual_conditions + game.usual_tests}
    ):
        template.add(name, locations=[("app/typed_terms.py", 0)], auto_comments=[TYPED_HELP], context=TYPED)
    return template


def translated(root: Path, code: str, template: Catalog) -> Catalog:
    """The template, with the translations that the language's file has."""
    catalog = Catalog(
        locale=code.replace("-", "_"), header_comment=HEADER.format(name=LANGUAGES[code]), fuzzy=False
    )
    path = root / FOLDER / f"{code}.po"
    old = read_po(BytesIO(path.read_bytes())) if path.exists() else Catalog()
    if path.exists():
        catalog.mime_headers = [("Plural-Forms", old.plural_forms)]
    for source in filter(lambda each: each.id, template):
        catalog[source.id] = message = source.clone()
        message.flags.discard("python-format")  # a percent sign is only that
        if (was := old.get(source.id, source.context)) and was.id == source.id:
            message.string, message.user_comments = was.string, was.user_comments
            message.flags |= was.flags & {"fuzzy"}
    return catalog


def as_file(catalog: Catalog) -> bytes:
    buffer = BytesIO()
    write_po(buffer, catalog, width=0, sort_by_file=True, include_lineno=False)
    return NEEDLESS.sub(b"", buffer.getvalue()).rstrip() + b"\n"


def forms(text: object) -> list[str]:
    return list(text) if isinstance(text, (tuple, list)) else [str(text or "")]


def for_shims(catalogs: dict[str, Catalog]) -> bytes:
    """The messages of the JS alone, as a module, since a shim needs them while the service is away."""
    lines = [
        "// Generated from the .po files by `make generated`.",
        "/* eslint eqeqeq: off */",
        "",
        "/** @typedef {Record<string, string[]>} Forms */",
        "/** @type {Record<string, {name: string, plural: (n: number) => unknown, messages: Forms}>} */",
        "export const TRANSLATIONS = {",
    ]
    for code, catalog in catalogs.items():
        lines += [
            f'  "{code}": {{',
            f'    name: "{LANGUAGES[code]}",',
            f"    plural: (n) => {catalog.plural_expr},",
            "    messages: {",
        ]
        for message in sorted(catalog, key=lambda each: forms(each.id)):
            is_used = any(place.startswith("js-shim") for place, _ in message.locations)
            if is_used and all(forms(message.string)) and not message.fuzzy:
                pair = (forms(message.id)[0], forms(message.string))
                lines.append("      {}: {},".format(*(json.dumps(each, ensure_ascii=False) for each in pair)))
        lines += ["    },", "  },"]
    return "\n".join([*lines, "};", ""]).encode()


def generated(root: Path) -> tuple[dict[str, Catalog], dict[Path, bytes]]:
    """Each language's catalogue, and what each generated file should hold."""
    template = extracted(root)
    catalogs = {code: translated(root, code, template) for code in LANGUAGES if code != "en"}
    files = {FOLDER / f"{code}.po": as_file(catalog) for code, catalog in catalogs.items()}
    return catalogs, files | {FOR_SHIMS: for_shims(catalogs)}


def places(text: str) -> set[tuple[str | None, ...]]:
    """Each with its format, but for a date's pattern and the thousands comma, which vary by language."""
    fields = (field for _, *field in Formatter().parse(text) if field[0] is not None)
    return {(name, re.sub(r"^%.+", "%", spec or "").replace(",", ""), how) for name, spec, how in fields}


def fault(message: Message, plurals: int) -> str | None:
    """What is wrong with a message's translation. A plural's first forms may leave out `{count}`."""
    texts = forms(message.string)
    if not all(texts) or message.fuzzy or len(texts) != (plurals if message.pluralizable else 1):
        return "is missing"
    wanted = places(forms(message.id)[-1])
    needed = wanted - places("{count}") if message.pluralizable else wanted
    try:
        fits = places(texts[-1]) == wanted and all(needed <= places(text) <= wanted for text in texts)
        return None if fits else "has other places"
    except ValueError:
        return "has a stray brace"


def faults(root: Path) -> Iterator[str]:
    catalogs, files = generated(root)
    for path, content in files.items():
        if not (root / path).exists() or (root / path).read_bytes() != content:
            yield f"{path.as_posix()} is stale. Run: make generated"
    for code, catalog in catalogs.items():
        for message in catalog:
            if message.id and (found := fault(message, catalog.num_plurals)):
                yield f"{code}.po: the translation of {forms(message.id)[0]!r} {found}."


def write(root: Path) -> None:
    for path, content in generated(root)[1].items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content)


if __name__ == "__main__":
    if sys.argv[1:] == ["--check"]:
        sys.exit("\n".join(faults(ROOT)) or None)
    write(ROOT)
