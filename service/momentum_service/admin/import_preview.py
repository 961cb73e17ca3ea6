"""What a saved chat holds, and what house rules would have done to it, before anything is stored."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from momentum_adapters.readings import SavedChat
from momentum_service.admin.uploads import Upload
from momentum_service.app.imports.party import PartyChoices
from momentum_service.app.imports.report import Report, preview
from momentum_service.app.imports.run import Import, game_for
from momentum_service.ledger.campaign import Campaign
from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal
from momentum_service.store.draft import Draft
from momentum_service.store.store import Store, now
from momentum_service.views.corrections.forms import forms
from momentum_service.views.corrections.inputs import Input
from momentum_service.views.display import display_of
from momentum_service.views.review.whatif import WhatIf, whatif
from momentum_service.views.text import counted


class ChatSummary(Struct, frozen=True):
    game: str
    vtt: str
    rolls: int  # the players'
    without_dc: int
    unreadable: int
    warnings: list[str]


class ImportPreview:
    """Holds the last chat that was read, also folded into a campaign that exists only in memory."""

    def __init__(self) -> None:
        self._read: tuple[Campaign, SavedChat, str] | None = None

    def read(self, upload: Upload, names: Sequence[str], actors: str | None) -> ChatSummary:
        """Reads these files or folders as one chat, and deletes the upload. Refuses one with no rolls."""
        from momentum_adapters.saved import read_several  # its libraries load only for an import

        self._read, file = None, ", ".join(names)
        try:
            saved = read_several(
                list(map(upload.existing, names)), upload.existing(actors) if actors else None
            )
        finally:
            upload.close()
        campaign = Campaign()
        result = Import(saved, file, {}, "GM").run(lambda work: work(Draft(campaign, now())))
        steps = [step for _, step in campaign.rolls.before() if not step.effective.npc]
        if not steps:
            raise Refusal("invalid", f"{quoted(file)} holds no roll by a player's character.")
        self._read = campaign, saved, file
        return ChatSummary(
            game=campaign.ruleset.name,
            vtt=saved.rolls[0].id.partition(":")[0],
            rolls=len(steps),
            without_dc=sum(display_of(campaign).target(campaign, step).missing for step in steps),
            unreadable=len(saved.unreadable) + len(result.unreadable),
            warnings=saved.warnings
            + [
                f"{counted(count, 'message')} from {source} held a d20 that could not be read."
                for source, count in saved.unread.most_common()
            ],
        )

    def compare(self, rules: dict[str, Any]) -> WhatIf:
        """The chat's scores under these house rules, beside those under the default ones."""
        campaign = self._last_read()[0]
        unchanged = {"show_changes": campaign.rules.show_changes}  # `rules` may be empty
        return whatif(campaign, unchanged | rules, alternatives=True)

    def job(
        self, rules: dict[str, Any], keep_exhaustion: bool = False, party: PartyChoices | None = None
    ) -> Import:
        """The chat's import under these house rules."""
        _, saved, file = self._last_read()
        return Import(saved, file, rules, "GM", keep_exhaustion, party)

    def form(self, store: Store, name: str) -> list[Input]:
        """The house rules to offer for that import, with the values that it starts from.

        A pause and a fight's AC are left out: each covers only the rolls that were made while it held.
        So is who sees the scores, which rules no roll.
        """
        campaign, job = store.existing(name), self.job({})
        if game_for(campaign, job.chat, {}).name != campaign.ruleset.name:
            return []
        wanted = job.wanted_rules(Draft(campaign, now()))
        values, offered = wanted.rules | wanted.turned_on, forms(campaign)
        return [
            replace(each, value=values.get(each.name, each.value))
            for each in (*offered.rules, *offered.numbers)
            if each.name not in (*campaign.rules.passing, "show_changes", "language")
        ]

    def report(self, store: Store, name: str | None, job: Import) -> Report:
        """What an import would do to a campaign, or with no name to a new one."""
        return preview(Campaign() if name is None else store.existing(name), job, now())[1]

    def _last_read(self) -> tuple[Campaign, SavedChat, str]:
        if self._read is None:
            raise Refusal("invalid", "The service no longer has that chat; drop it again.")
        return self._read
