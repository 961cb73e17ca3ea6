"""Ironsworn and Delve, by Shawn Tomkin (CC BY 4.0), from Datasworn."""

from momentum_service.catalogue import to_say
from momentum_service.games.ironsworn.rules.moves.reward import Option, Rewards, choose, just_momentum, pays

_NEXT_MOVE = Option(to_say("+1 on a move now"))
_ARRIVE = pays(choose(just_momentum(1), _NEXT_MOVE))
_BOND = pays(choose(just_momentum(2), Option(to_say("+1 spirit"), spirit=1)))
_CAMP = (
    Option(to_say("Focus"), 1),
    Option(to_say("Recuperate"), health=1),
    Option(to_say("Partake"), health=1),
    Option(to_say("Relax"), spirit=1),
    Option(to_say("Prepare")),
)
_SOJOURN = (
    Option(to_say("Plan"), 2),
    Option(to_say("Something else")),
    Option(to_say("Recuperate: +2 health"), health=2),
    Option(to_say("Consort: +2 spirit"), spirit=2),
)
_BOASTS = (Option(to_say("No boast")), Option(to_say("One boast"), 1), Option(to_say("Two boasts"), 2))
_TROUBLE = (
    Option(to_say("Delayed"), -1),
    Option(to_say("1 harm"), health=-1),
    Option(to_say("1 stress"), spirit=-1),
    Option(to_say("−1 supply")),
)

ACTIONS: dict[str, Rewards] = {
    "classic/adventure/face_danger": pays(1, choose(*_TROUBLE)),
    "classic/adventure/secure_an_advantage": pays(choose(Option(to_say("Prepare to act"), 2), _NEXT_MOVE), 1),
    "classic/adventure/gather_information": pays(2, 1),
    "classic/adventure/heal": pays(weak=choose(just_momentum(-1), Option(to_say("−1 supply")))),
    "classic/adventure/resupply": pays(
        weak=choose(
            Option(to_say("No supply")), Option(to_say("+1 supply"), -1), Option(to_say("+2 supply"), -2)
        )
    ),
    "classic/adventure/make_camp": pays(choose(*_CAMP, pick=2), choose(*_CAMP)),
    "classic/adventure/undertake_a_journey": pays(
        choose(Option(to_say("At speed, −1 supply"), 1), Option(to_say("Spare the supplies")))
    ),
    "classic/relationship/compel": pays(1, 1),
    "classic/relationship/sojourn": pays(choose(*_SOJOURN, pick=2), choose(*_SOJOURN)),
    "classic/relationship/draw_the_circle": pays(choose(*_BOASTS, momentum=1), choose(*_BOASTS[:2])),
    "classic/relationship/forge_a_bond": _BOND,
    "classic/relationship/test_your_bond": _BOND,
    "classic/combat/enter_the_fray": pays(
        2, choose(Option(to_say("Bolster"), 2), Option(to_say("Take initiative")))
    ),
    "classic/combat/strike": pays(),
    "classic/combat/clash": pays(choose(Option(to_say("Bolster"), 1), Option(to_say("+1 harm"), harm=1))),
    "classic/combat/battle": pays(2),
    "classic/suffer/endure_harm": pays(
        choose(
            Option(to_say("+1 health"), -1, health=1, needs="health", unless="wounded"),
            Option(to_say("Embrace the pain"), 1),
        ),
        miss=-1,
    ),
    "classic/suffer/endure_stress": pays(
        choose(
            Option(to_say("+1 spirit"), -1, spirit=1, needs="spirit", unless="shaken"),
            Option(to_say("Embrace the darkness"), 1),
        ),
        miss=-1,
    ),
    "classic/suffer/companion_endure_harm": pays(miss=-1),
    "classic/suffer/face_death": pays(),
    "classic/suffer/face_desolation": pays(),
    "classic/quest/swear_an_iron_vow": pays(
        2, 1, choose(Option(to_say("Press on"), -2), Option(to_say("Give up")))
    ),
    "delve/delve/check_your_gear": pays(1, 1),
    "delve/delve/delve_the_depths": pays(),
    "delve/delve/escape_the_depths": pays(1),
}
PROGRESS: dict[str, Rewards] = {
    "classic/adventure/reach_your_destination": _ARRIVE,
    "classic/relationship/write_your_epilogue": pays(),
    "classic/combat/end_the_fight": pays(),
    "classic/quest/fulfill_your_vow": pays(),
    "delve/delve/locate_your_objective": _ARRIVE,
    "delve/failure/learn_from_your_failures": pays(
        choose(
            Option(to_say("Ready your next steps"), 3),
            Option(to_say("Discard an asset")),
            Option(to_say("Swear a vow")),
        )
    ),
}
