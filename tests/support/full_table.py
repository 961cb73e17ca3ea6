"""A party of seven with long names, in the middle of an evening in the stand-in Foundry."""

from urllib.parse import quote

LAPTOP = {"width": 1366, "height": 768}
# By id: the name, the score, and the colour of a portrait.
SEVEN = {
    "mira": ("Mira Thistledown", 16, "#7a4a8c"),
    "tor": ("Tor Ironhand of Krezk", 7, "#8c4a3a"),
    "sera": ("Seraphina Nightwhisper of Vallaki", 19, "#3a6b8c"),
    "bram": ("Brother Bramwell Oakenshield", 12, "#5d7a3a"),
    "zeph": ("Zephyrine d'Aubergine", 14, None),
    "kael": ("Kaelthorn Emberfall", 10, "#8c7a3a"),
    "wren": ("Wrenna Underbough", 13, "#3a8c7a"),
}


def _portrait(colour):
    figure = '<circle cx="12" cy="10" r="5" fill="#f0d9bd"/><circle cx="12" cy="25" r="9" fill="#222"/>'
    picture = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" style="background:{colour}">'
    return (
        f"data:image/svg+xml,{quote(f'{picture}{figure}</svg>')}" if colour else "icons/svg/mystery-man.svg"
    )


def seat_seven(game):
    """Returns the GM's window. Ana plays Mira and Ben plays Tor, as in every game."""
    for id, (name, _, colour) in SEVEN.items():
        if id not in ("mira", "tor"):
            game.server.add_user(id.title(), character=id)
            game.add_actor(id, owner=id)
        data = {"name": name, "img": _portrait(colour)}
        game.server.modify({"action": "update", "type": "Actor", "id": id, "data": data}, "gwen")
    gm = game.join("gwen", paired=True)
    gm.page.set_viewport_size(LAPTOP)
    gm.press(gm.panel, "Not now")
    for name, score, _ in SEVEN.values():
        gm.type(f"/mo set {name} {score}")
    for status in ("poisoned", "frightened"):
        game.server.create("ActiveEffect", {"name": status, "statuses": [status]}, "gwen", parent="kael")
    gm.shows(**{id: score for id, (_, score, _) in SEVEN.items()})
    return gm
