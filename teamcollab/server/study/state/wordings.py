"""The words in force for each condition, and before there is one."""

from functools import cached_property

from teamcollab.protocol.words import Words
from teamcollab.studies.plan import Plan
from teamcollab.studies.surveys.form import Form

_GROUPS = ("study.", "tutorial.", "connection.")
"""What a page needs outside a game. A seat is sent the rest."""


class Wording:
    def __init__(self, plan: Plan, words: Words) -> None:
        self.words = words
        self._plan = plan

    @cached_property
    def forms(self) -> dict[str, Form]:
        return self._plan.forms_in(self.words)

    @cached_property
    def for_page(self) -> dict[str, str]:
        changed = self.words.changed().items()
        return {key: text for key, text in changed if key.startswith(_GROUPS)}


def wordings(plan: Plan) -> dict[str | None, Wording]:
    found: dict[str | None, Wording] = {None: Wording(plan, plan.words)}
    for name, condition in plan.conditions.items():
        found[name] = Wording(plan, Words(condition.scenario.words))
    return found
