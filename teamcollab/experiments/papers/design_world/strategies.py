"""Communicative strategies: which acts each part of a negotiation expands to."""

from dataclasses import dataclass
from pathlib import Path

from teamcollab.controllers.teams import import_name
from teamcollab.experiments.papers.design_world.acts import Act
from teamcollab.experiments.papers.design_world.furniture import Intended, Put, Used, Worth
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import did_you_mean, quote


@dataclass(frozen=True, slots=True)
class Option:
    """A possible step, with what one agent could recall in its favour."""

    put: Put
    warrant: int | None
    """The piece's points, if they were recalled."""
    match: Put | None
    """An agreed step that this one would make a matched pair with."""

    @property
    def utility(self) -> tuple[bool, int]:
        return self.match is not None, self.warrant or 0


class Strategy:
    """All-Implicit: nothing is said that the other could infer. Override a part to say more."""

    def opening(self, room: int) -> list[Act]:
        return []

    def proposal(self, option: Option) -> list[Act]:
        return [Act("propose", option.put)]

    def rejection(self, option: Option) -> list[Act]:
        """Turn a proposal down in favour of `option`."""
        acts = self.proposal(option)
        return [Act("reject", act.content) if act.kind == "propose" else act for act in acts]

    def acceptance(self, option: Option) -> list[Act]:
        return []

    def closing(self, option: Option, points_so_far: int) -> list[Act]:
        return []

    def prefers(self, own: Option, proposed: Option) -> bool:
        """Whether to reject a proposal in favour of one's own best option."""
        return own.utility > proposed.utility


class CloseConsequence(Strategy):
    def closing(self, option: Option, points_so_far: int) -> list[Act]:
        put = option.put
        return [Act("close", Intended(put)), Act("say", Used(put.piece, points_so_far))]


class ExplicitWarrant(Strategy):
    def proposal(self, option: Option) -> list[Act]:
        warrant = [Act("say", Worth(option.put.piece))] if option.warrant else []
        return [*super().proposal(option), *warrant]


class MatchedPairInferenceExplicit(Strategy):
    def proposal(self, option: Option) -> list[Act]:
        premise = [Act("say", Intended(option.match))] if option.match else []
        return [*premise, *super().proposal(option)]


BASELINE = "all-implicit"
STRATEGIES: dict[str, type[Strategy]] = {
    BASELINE: Strategy,
    "close-consequence": CloseConsequence,
    "explicit-warrant": ExplicitWarrant,
    "matched-pair-inference-explicit": MatchedPairInferenceExplicit,
}


def find_strategy(reference: str) -> tuple[str, type[Strategy]]:
    """By name, or as `file.py:Class`. Returns it after the name that reports give it."""
    if ":" not in reference:
        name = reference.strip().lower().replace("_", "-")
        if name not in STRATEGIES:
            hint = did_you_mean(name, list(STRATEGIES))
            raise InputError(f"{quote(reference)} is no strategy's name or file.py:Class: {hint}")
        return name, STRATEGIES[name]
    source, _, name = reference.rpartition(":")
    found = import_name(source, name, Path())
    if not (isinstance(found, type) and issubclass(found, Strategy)):
        raise InputError(f"{source} has no Strategy subclass called {quote(name)}")
    return name, found
