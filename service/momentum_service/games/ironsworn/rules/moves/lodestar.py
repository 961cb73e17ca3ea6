"""Ironsworn: Lodestar, by Shawn Tomkin. Its text is CC BY-NC-SA 4.0, so only names and amounts are here."""

from momentum_service.games.ironsworn.rules.moves import classic, starforged
from momentum_service.games.ironsworn.rules.moves.reward import Rewards, pays

ACTIONS: dict[str, Rewards] = {
    "lodestar/adventure/face_danger": classic.ACTIONS["classic/adventure/face_danger"],
    "lodestar/adventure/follow_a_path": pays(1),
    "lodestar/scene_challenge/face_danger": pays(),
    "lodestar/scene_challenge/secure_an_advantage": starforged.ADVANTAGE,
}
PROGRESS: dict[str, Rewards] = {"lodestar/scene_challenge/finish_the_scene": pays()}
