"""Ironsworn: Starforged, by Shawn Tomkin (CC BY 4.0), from Datasworn."""

from momentum_service.catalogue import to_say
from momentum_service.games.ironsworn.rules.moves.reward import Option, Rewards, choose, just_momentum, pays

_NEXT_MOVE = Option(to_say("+1 on the next move"))
_SUFFER_1 = choose(just_momentum(-1), Option(to_say("Another suffer move")))
_SUFFER_2 = choose(
    just_momentum(-2),
    Option(to_say("With another suffer move"), -1),
    Option(to_say("Another cost")),
)
ADVANTAGE = pays(2, choose(just_momentum(2), _NEXT_MOVE))
_GROUND = (just_momentum(2), Option(to_say("Mark progress")), _NEXT_MOVE)
_RESUPPLY = choose(Option(to_say("A specific item"), 1), Option(to_say("Supply")))
_TRACKS = {
    "health": (to_say("+1 health"), to_say("−1 health")),
    "spirit": (to_say("+1 spirit"), to_say("−1 spirit")),
    "integrity": (to_say("+1 integrity"), to_say("−1 integrity")),
    "companion health": (to_say("+1 companion health"), to_say("−1 companion health")),
}


def _endure(track: str, unless: str | None = None, rallies: bool = False) -> Rewards:
    health, spirit = int(track == "health"), int(track == "spirit")  # we keep no other track

    def gain(momentum: int) -> Option:
        return Option(_TRACKS[track][0], momentum, health=health, spirit=spirit, unless=unless)

    return pays(
        0 if rallies else choose(just_momentum(1), gain(0)),
        choose(gain(-1), Option(to_say("Press on"))),
        choose(just_momentum(-2), Option(_TRACKS[track][1], health=-health, spirit=-spirit)),
    )


ACTIONS: dict[str, Rewards] = {
    "starforged/adventure/face_danger": pays(1, _SUFFER_1),
    "starforged/adventure/secure_an_advantage": ADVANTAGE,
    "starforged/adventure/gather_information": pays(2, 1),
    "starforged/adventure/compel": pays(1, 1),
    "starforged/adventure/check_your_gear": pays(
        1, choose(Option(to_say("A delay"), -2), Option(to_say("−1 supply")))
    ),
    "starforged/quest/swear_an_iron_vow": pays(2, 1),
    "starforged/connection/make_a_connection": pays(),
    "starforged/connection/develop_your_relationship": pays(weak=2),
    "starforged/connection/test_your_relationship": pays(),
    "starforged/exploration/undertake_an_expedition": pays(weak=_SUFFER_2),
    "starforged/exploration/explore_a_waypoint": pays(
        choose(Option(to_say("An opportunity"), 2), Option(to_say("Mark progress"))), 1
    ),
    "starforged/exploration/set_a_course": pays(1, _SUFFER_2),
    "starforged/combat/enter_the_fray": pays(2, choose(just_momentum(2), Option(to_say("In control")))),
    "starforged/combat/gain_ground": pays(choose(*_GROUND, pick=2), choose(*_GROUND)),
    "starforged/combat/react_under_fire": pays(1, _SUFFER_1),
    "starforged/combat/strike": pays(),
    "starforged/combat/clash": pays(),
    "starforged/combat/battle": pays(2),
    "starforged/suffer/endure_harm": _endure("health", "wounded"),
    "starforged/suffer/endure_stress": _endure("spirit", "shaken"),
    "starforged/suffer/withstand_damage": _endure("integrity"),
    "starforged/suffer/companion_takes_a_hit": _endure("companion health", rallies=True),
    "starforged/recover/sojourn": pays(),
    "starforged/recover/heal": pays(weak=choose(just_momentum(-2), Option(to_say("−2 supply")))),
    "starforged/recover/hearten": pays(weak=-1),
    "starforged/recover/resupply": pays(_RESUPPLY, _RESUPPLY),
    "starforged/recover/repair": pays(),
    "starforged/threshold/face_death": pays(),
    "starforged/threshold/face_desolation": pays(),
    "starforged/scene_challenge/face_danger": pays(),
    "starforged/scene_challenge/secure_an_advantage": ADVANTAGE,
}
PROGRESS: dict[str, Rewards] = {
    "starforged/quest/fulfill_your_vow": pays(),
    "starforged/connection/forge_a_bond": pays(),
    "starforged/exploration/finish_an_expedition": pays(),
    "starforged/combat/take_decisive_action": pays(1),
    "starforged/threshold/overcome_destruction": pays(),
    "starforged/legacy/continue_a_legacy": pays(),
    "starforged/scene_challenge/finish_the_scene": pays(),
}
