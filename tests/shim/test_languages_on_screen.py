"""An evening in a made-up language shows no English but names, in both games and both VTTs."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support import pseudo_language
from tests.support.forked import ForkedService
from tests.support.foundry_game import IRONSWORN_SHEET, Game
from tests.support.pseudo_language import CODE, english_in, pseudo, words_on
from tests.support.service import Service

NAMES = ["Mira", "Tor", "Ogre", "Ana", "Gwen", "strahd", "Stealth", "Longsword", "Attack Roll", "Face Danger"]
NAMES += ["Stealth Check", "Momentum Bridge"]
OURS = "#momentum-bridge, .momentum-bridge-cards, #notifications li"


@pytest.fixture
def service(db, tmp_path):
    with Service(db, pseudo_language.momentum_command(tmp_path)) as running:
        yield running


@pytest.fixture
def speaker(new_context):
    """Makes a browser whose shims have the made-up language."""

    def make(**options):
        context, words = new_context(**options), pseudo_language.for_shims()
        context.route(
            "**/translations.mjs", lambda route: route.fulfill(body=words, content_type="text/javascript")
        )
        return context

    return make


@pytest.fixture
def foundry(speaker, service):
    games = []

    def make(locale="en-US", **options):
        games.append(Game(lambda **more: speaker(locale=locale, **more), service, **options))
        return games[-1]

    yield make
    for game in games:
        game.server.close()


@pytest.mark.parametrize("system", ["dnd5e", "foundry-ironsworn"])
def test_an_evening_in_foundry_and_on_the_viewers_pages(foundry, speaker, service, system):
    game = foundry(system=system, sheet=IRONSWORN_SHEET if system != "dnd5e" else None)
    if system == "dnd5e":  # or the pairing would be told of it, before the language is set
        service.client().send(type="rules", id="estimates", set={"estimate_dcs": True})
    gm, ana = game.join("gwen", paired=True), game.join("ana")
    service.client().send(type="rules", id="language", set={"language": CODE})
    expect(ana.panel).to_have_accessible_name(pseudo("Momentum"))
    if system == "dnd5e":
        ana.roll("mira", "ste", 19, 24, dc=12)
    else:
        ana.move("mira", "adventure/face_danger", 6, 2, [1, 2])
    score = 13 if system == "dnd5e" else 3
    for window in (gm, ana):
        window.shows(mira=score)
    ana.type("/mo +1")
    expect(
        ana.page.locator("#notifications li").or_(ana.panel.get_by_text("4", exact=True)).first
    ).to_be_attached()
    gm.type("/mo end")
    gm.wait_for(
        lambda: any(
            each["speaker"].get("alias") == pseudo("Momentum") for each in game.server.all("ChatMessage")
        )
    )
    seen = [*words_on(gm.page, OURS), *words_on(ana.page, OURS)]

    viewer, link = speaker().new_page(), f"#view={service.token(role='viewer')}"
    viewer.goto(f"http://127.0.0.1:{service.port}/{link}")
    viewer.get_by_text(pseudo("Why?")).first.click()
    expect(viewer.locator("dialog .row").first).to_be_visible()
    seen += words_on(viewer, "body")
    viewer.keyboard.press("Escape")
    viewer.get_by_role("link", name=pseudo("History")).click()
    viewer.locator(".log .row").last.click()
    expect(viewer.locator("dialog dt").first).to_be_visible()
    seen += words_on(viewer, "body")
    viewer.goto(f"http://127.0.0.1:{service.port}/overlay{link}")
    expect(viewer.locator(".mo-seat").first).to_be_visible()
    seen += words_on(viewer, "body")

    service.kill()
    gm.reload()
    expect(gm.light).to_have_attribute("data-state", "offline")
    seen += words_on(gm.page, OURS)

    assert len(set(seen)) > 50
    assert not (left := english_in(seen, NAMES)), "\n".join(left)


@pytest.mark.parametrize(("answer", "title"), [("Русский", pseudo("Momentum")), ("Keep English", "Momentum")])
def test_foundry_offers_its_own_language_once(foundry, answer, title):
    game = foundry(locale="ru-RU")
    gm = game.join("gwen")
    gm.panel.get_by_label(pseudo("Pairing string")).fill(game.pairing)
    gm.page.keyboard.press("Enter")

    gm.press(gm.panel, answer)
    expect(gm.panel.locator(".mo-language")).to_have_count(0)
    gm.reload()
    gm.wait_for_rescan()

    expect(gm.panel.locator(".mo-party")).to_be_attached()
    expect(gm.panel).to_have_accessible_name(title)
    expect(gm.panel.locator(".mo-language")).to_have_count(0)


def test_the_first_run_offers_the_browsers_language_and_stays_english(speaker, service):
    page = speaker(locale="ru-RU").new_page()
    page.goto(f"http://127.0.0.1:{service.port}/#token={service.token('', 'owner')}&page=new")

    page.get_by_label("Campaign name").fill("Barovia")
    page.get_by_role("button", name="Create campaign").click()
    page.get_by_role("link", name="House rules").click()

    expect(page.get_by_label("Language").locator("option:checked")).to_have_text("Русский")
    expect(page.get_by_role("link", name="Party")).to_be_visible()


@pytest.mark.parametrize("language", ["de", "ru"])
@pytest.mark.parametrize("system", ["dnd5e", "foundry-ironsworn"])
def test_the_longest_languages_fit_the_panel_and_a_card(new_context, db, system, language):
    spilling = """(roots) => roots.flatMap((root) => [...root.querySelectorAll("button, p, li")]
    .filter((each) => {
        const [own, outer] = [each.getBoundingClientRect(), root.getBoundingClientRect()];
        const isCut = each.matches("button") && each.scrollWidth > each.clientWidth + 1;
        return own.width > 1 && (isCut || own.left < outer.left - 1 || own.right > outer.right + 1);
    })).map((each) => each.textContent)"""
    with ForkedService(db) as service:
        game = Game(new_context, service, system, sheet=IRONSWORN_SHEET if system != "dnd5e" else None)
        with closing(game.server):
            gm = game.join("gwen", paired=True)
            service.client().send(type="rules", id="language", set={"language": language})
            if system == "dnd5e":
                roll = gm.roll("mira", "ste", 19, 24, dc=12)
            else:
                roll = gm.move("mira", "adventure/face_danger", 6, 2, [1, 2])
            gm.shows(mira=13 if system == "dnd5e" else 3)
            gm.card(roll).hover()
            on_card = gm.page.locator("#chat-log > *").evaluate_all(spilling)
            gm.seat("mira").hover()

            assert [*on_card, *gm.panel.evaluate_all(spilling)] == []
