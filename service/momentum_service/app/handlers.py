"""Carries out a command, for the GM or for a player who may."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec.structs import replace

from momentum_service.app import chat_commands
from momentum_service.app.frames import read_frame
from momentum_service.app.permissions import DECLINED, ONLY_GM, characters_of
from momentum_service.app.unit_of_work import UnitOfWork
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.cards import Button, Card, Notice, Who
from momentum_service.protocol.commands import Command
from momentum_service.protocol.events import ReplayRequested, SessionEnded
from momentum_service.protocol.replies import Noted, Refusal, Reply
from momentum_service.protocol.requests import Decline, EndFight, Join, Relayed, ReportActor
from momentum_service.views import roll_cards
from momentum_service.views.audience import AsPlayers, seen_name, seen_sessions
from momentum_service.views.summaries import recap


def perform(work: UnitOfWork, command: Command) -> Reply | None:
    campaign = work.campaign
    if isinstance(command, Decline):
        return Noted(id=work.id, notices=(Notice(command.text, player=command.player),))
    if isinstance(command, EndFight):
        campaign.game.display.end_fight(work)
        return None
    reply = campaign.game.display.perform(work, command)
    match work.change and campaign.log[work.change.first].event:
        case SessionEnded():
            gm = campaign.rules.show_changes == "gm"
            *_, session = seen_sessions(campaign, gm)
            work.notices.append(Notice(recap(campaign, session, gm), "gm" if gm else "everyone"))
        case ReplayRequested(with_roll=None, rolls=rolls):
            steps = (campaign.roll(roll) for roll in rolls)
            rollers = (step.play.character for step in steps if step and roll_cards.is_public(step))
            if names := [seen_name(campaign, who, gm=False) for who in rollers]:
                work.notices.append(Notice(f"{' and '.join(names)}: roll again.", "everyone"))
    return reply


def say(
    work: UnitOfWork, text: str, who: Who | None, speaker: str | None, approved: bool = False
) -> Reply | None:
    meant = chat_commands.parse(
        work.campaign, text, None if who is None or _runs_table(work, who) else who, speaker
    )
    if isinstance(meant, str):
        return Noted(id=work.id, notices=(Notice(meant, player=who),))
    return press(work, meant, who, approved, text)


def press(
    work: UnitOfWork, fields: dict[str, Any], who: Who | None, approved: bool, typed: str = ""
) -> Reply | None:
    campaign = work.campaign
    cards = campaign.game.display
    fields = {name: value for name, value in fields.items() if name != "preview"}
    command = read_frame(
        msgspec.json.encode(fields | {"id": "press"}), fields.get("type"), campaign.game.name
    )
    if not isinstance(command, Command) or isinstance(command, (Relayed, Join, ReportActor)):
        raise Refusal("invalid", f"The 'type' {fields['type']!r} is no button's command.")
    if who is None:
        return perform(work, command)
    work.sent_by = who.name
    if _runs_table(work, who) or approved:
        return perform(work, command)

    character = cards.acts_for(campaign, command)
    if character is None:
        raise Refusal("forbidden", ONLY_GM)
    character = campaign.timeline.roster.who(character)
    if who.id is not None and character not in characters_of(campaign, who):
        raise Refusal("forbidden", "That is not your character.")
    with _scores_kept_back(campaign, character):
        request = cards.request(campaign, command)
        if request is None and who.id is not None:
            campaign.game.ruleset.decide(
                command, AsPlayers(campaign)
            )  # so that a refusal has the player's names
            return perform(work, command)
    if request is None:
        question = (
            f"Someone called {who.name} asks, for {campaign.name(character)}: {typed or fields['type']}"
        )
        request = Card("", gm_line=question, buttons=(Button("Allow", "gm", fields),))
    elif who.id is None:
        request = replace(request, gm_line=f"{request.gm_line} Sent by someone called {who.name}.")
    return _ask_gm(work, replace(request, character=character, name=campaign.name(character)), who)


@contextmanager
def _scores_kept_back(campaign: Campaign, character: str) -> Iterator[None]:
    """A game's reason to refuse a burn is mostly the score itself."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code != "burn_not_allowed" or campaign.rules.show_changes != "gm":
            raise
        name = seen_name(campaign, character, gm=False)
        raise Refusal(
            refusal.code, f"{name} cannot burn momentum now, and only the GM sees the scores."
        ) from None


def _runs_table(work: UnitOfWork, who: Who) -> bool:
    campaign = work.campaign
    return who.gm or (who.id is not None and not campaign.game.display.has_gm(campaign.rules))


def _ask_gm(work: UnitOfWork, request: Card, who: Who) -> Noted:
    no = {"type": "decline", "player": msgspec.to_builtins(who), "text": DECLINED}
    buttons = (*(replace(button, approves=who) for button in request.buttons), Button("No", "gm", no))
    request = replace(request, entry=work.id or "", buttons=buttons)
    return Noted(id=work.id, request=request, notices=(Notice("The GM has been asked.", player=who),))
