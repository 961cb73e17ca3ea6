"""Ironsworn: Starforged, by Shawn Tomkin (CC BY 4.0), from Datasworn."""

from momentum_service.games.ironsworn.rules.moves.reward import Option, Rewards, choose, pays

_NEXT_MOVE = Option("+1 on the next move")
_SUFFER_1 = choose(Option("Momentum", -1), Option("Another suffer move"))
_SUFFER_2 = choose(Option("Momentum", -2), Option("With another suffer move", -1), Option("Another cost"))
_ADVANTAGE = pays(2, choose(Option("Momentum", 2), _NEXT_MOVE))
_GROUND = (Option("Momentum", 2), Option("Mark progress"), _NEXT_MOVE)
_RESUPPLY = choose(Option("A specific item", 1), Option("Supply"))


def _endure(track: str, unless: str | None = None, rallies: bool = False) -> Rewards:
    return pays(
        0 if rallies else choose(Option("Momentum", 1), Option(f"+1 {track}", unless=unless)),
        choose(Option(f"+1 {track}", -1, unless=unless), Option("Press on")),
        choose(Option("Momentum", -2), Option(f"−1 {track}")),
    )


MOVES: dict[str, Rewards] = {
    "starforged/adventure/face_danger": pays(1, _SUFFER_1),
    "starforged/adventure/secure_an_advantage": _ADVANTAGE,
    "starforged/adventure/gather_information": pays(2, 1),
    "starforged/adventure/compel": pays(1, 1),
    "starforged/adventure/check_your_gear": pays(1, choose(Option("A delay", -2), Option("−1 supply"))),
    "starforged/quest/swear_an_iron_vow": pays(2, 1),
    "starforged/connection/develop_your_relationship": pays(weak=2),
    "starforged/exploration/undertake_an_expedition": pays(weak=_SUFFER_2),
    "starforged/exploration/explore_a_waypoint": pays(
        choose(Option("An opportunity", 2), Option("Mark progress")), 1
    ),
    "starforged/exploration/set_a_course": pays(1, _SUFFER_2),
    "starforged/combat/enter_the_fray": pays(2, choose(Option("Momentum", 2), Option("In control"))),
    "starforged/combat/gain_ground": pays(choose(*_GROUND, pick=2), choose(*_GROUND)),
    "starforged/combat/react_under_fire": pays(1, _SUFFER_1),
    "starforged/combat/take_decisive_action": pays(1),
    "starforged/combat/battle": pays(2),
    "starforged/suffer/endure_harm": _endure("health", "wounded"),
    "starforged/suffer/endure_stress": _endure("spirit", "shaken"),
    "starforged/suffer/withstand_damage": _endure("integrity"),
    "starforged/suffer/companion_takes_a_hit": _endure("companion health", rallies=True),
    "starforged/recover/heal": pays(weak=choose(Option("Momentum", -2), Option("−2 supply"))),
    "starforged/recover/hearten": pays(weak=-1),
    "starforged/recover/resupply": pays(_RESUPPLY, _RESUPPLY),
    "starforged/scene_challenge/secure_an_advantage": _ADVANTAGE,
}
