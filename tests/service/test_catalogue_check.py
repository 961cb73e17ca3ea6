"""The check that keeps the .po files in step with the source."""

import pytest

from tests.support.pseudo_language import catalogues

SOURCE = """\
from momentum_service.catalogue import say, say_count
say("Hello, {name}.", name=name)
say_count("{count:,} roll", "{count:,} rolls", count)
"""
SHIM = 'import { say } from "../link/catalogue.mjs";\nconst text = `${say("Pair")}`;\n'


@pytest.fixture
def project(tmp_path):
    """A small project whose every message has a translation, which is the English."""
    for name, text in {
        "service/momentum_service/words.py": SOURCE,
        "js-shim/widgets/words.mjs": SHIM,
    }.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text, "utf-8")
    catalogues.write(tmp_path)
    for code, catalog in catalogues.generated(tmp_path)[0].items():
        for message in filter(lambda each: each.id, catalog):
            is_plural = message.pluralizable
            message.string = (message.id[1],) * catalog.num_plurals if is_plural else message.id
        (tmp_path / catalogues.FOLDER / f"{code}.po").write_bytes(catalogues.as_file(catalog))
    catalogues.write(tmp_path)
    return tmp_path


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def test_a_whole_catalogue_passes_and_the_shims_get_only_their_own_words(project):
    for_shims = (project / catalogues.FOR_SHIMS).read_text("utf-8")

    assert list(catalogues.faults(project)) == []
    assert for_shims.count('"Pair": ["Pair"]') == 5
    assert "Hello" not in for_shims


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('msgstr "Hello, {name}."', 'msgstr ""', "is missing"),
        ('#, python-brace-format\nmsgid "Hello', '#, fuzzy, python-brace-format\nmsgid "Hello', "is missing"),
        ('msgstr[1] "{count:,} rolls"', 'msgstr[1] ""', "is missing"),
        ('msgstr "Hello, {name}."', 'msgstr "Hallo."', "has other places"),
        ('msgstr "Hello, {name}."', 'msgstr "Hallo, {Name}."', "has other places"),
        ('msgstr "Hello, {name}."', 'msgstr "Hallo, {name:+}."', "has other places"),
        ('msgstr[1] "{count:,} rolls"', 'msgstr[1] "Würfe"', "has other places"),
        ('msgstr "Hello, {name}."', 'msgstr "Hallo, {name."', "has a stray brace"),
    ],
)
def test_a_faulty_translation_is_named(project, old, new, fault):
    edit(project / catalogues.FOLDER / "de.po", old, new)

    [found] = catalogues.faults(project)

    assert found.startswith("de.po: the translation of ")
    assert found.endswith(f"{fault}.")


def test_a_plural_may_spell_out_one_and_drop_the_thousands_comma(project):
    edit(project / catalogues.FOLDER / "de.po", 'msgstr[0] "{count:,} rolls"', 'msgstr[0] "ein Wurf"')
    edit(project / catalogues.FOLDER / "de.po", 'msgstr[1] "{count:,} rolls"', 'msgstr[1] "{count} Würfe"')

    assert list(catalogues.faults(project)) == []


def test_a_message_that_left_the_source_is_stale_until_the_files_are_remade(project):
    edit(project / "js-shim/widgets/words.mjs", 'say("Pair")', "name")

    stale = list(catalogues.faults(project))
    catalogues.write(project)

    assert len(stale) == 6
    assert all(each.endswith("is stale. Run: make generated") for each in stale)
    assert list(catalogues.faults(project)) == []


def test_a_message_that_babel_would_pass_over_stops_the_extraction(project):
    edit(project / "js-shim/widgets/words.mjs", 'say("Pair")', 'say("Pair {how}", { how: say("now") })')

    with pytest.raises(SystemExit, match='Babel cannot see "now"'):
        catalogues.write(project)


def test_a_language_may_have_its_own_pattern_for_a_date():
    english = catalogues.places("{day:%a %d %b %Y}")

    assert catalogues.places("{day:%d.%m.%Y}") == english
    assert catalogues.places("{day}") != english
