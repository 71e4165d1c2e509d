"""What the numbers of a policy or of demonstrations mean, and in which scenarios they mean that."""

from typing import Self

from pydantic import Field

from teamcollab.learning.features import Features, features_for
from teamcollab.learning.interface import Interface
from teamcollab.protocol import DEFAULT_TASK, Rules, Settings
from teamcollab.protocol.scenario import MAX_OBJECTS, ROBOT_NAMES
from teamcollab.protocol.user_input.settings import quote


class Fit(Settings):
    """What a network's numbers mean, where the counts of robots and objects do not settle that."""

    task: str
    kinds: list[str]
    features: list[str]
    actions: list[str]

    @classmethod
    def of(cls, features: Features) -> Self:
        rules = features.rules
        names = {"features": features.feature_names, "actions": features.action_names}
        return cls.model_validate({"task": rules.task, "kinds": sorted(rules.kinds), **names})


class Numbering(Settings):
    interface: Interface
    robots: int = Field(ge=1, le=len(ROBOT_NAMES))
    objects: int = Field(ge=1, le=MAX_OBJECTS)
    fit: Fit | None = Field(default=None, exclude_if=lambda fit: fit is None)

    @staticmethod
    def of(features: Features) -> "Numbering":
        rules = features.rules
        is_plain = rules.task == DEFAULT_TASK and not (rules.kinds or rules.map.doors)
        return Numbering(
            interface=features.interface,
            robots=rules.robots,
            objects=rules.last_object,
            fit=None if is_plain else Fit.of(features),
        )

    def trained_for(self) -> Fit:
        counts = Rules(robots=self.robots, objects=self.objects)
        # Its sentences may be in a scenario's own words, and only their number matters here.
        plain = self.interface.model_copy(
            update={"sentences": ("Yes",) * len(self.interface.sentences)}
        )
        return self.fit or Fit.of(features_for(plain, counts))

    def misfit(self, rules: Rules) -> str | None:
        """How a scenario differs from the one that it was trained in, if that matters."""
        sizes = rules.robots, rules.last_object
        return self._unlike(rules.task, sorted(rules.kinds), sizes) or self._renamed(
            Fit.of(features_for(self.interface, rules))
        )

    def difference(self, other: "Numbering") -> str | None:
        """The same for another's numbers, whose interface may differ too."""
        now = other.trained_for()
        if unlike := self._unlike(now.task, now.kinds, (other.robots, other.objects)):
            return unlike
        for key in ("movement", "sentences", "voting", "period"):
            if (own := getattr(self.interface, key)) != (its := getattr(other.interface, key)):
                return f"with {key} {quote(own)}, not {quote(its)}"
        return self._renamed(now)

    def _unlike(self, task: str, kinds: list[str], sizes: tuple[int, int]) -> str | None:
        then = self.trained_for()
        if then.task != task:
            return f"for the task {then.task}, but this scenario's is {task}"
        if then.kinds != kinds:
            old, new = (", ".join(each) or "none" for each in (then.kinds, kinds))
            return f"with other kinds ({old}) than this scenario's ({new})"
        if (self.robots, self.objects) != sizes:
            return (
                f"with {self.robots} robots and {self.objects} objects, "
                f"but this scenario has {sizes[0]} and {sizes[1]}"
            )
        return None

    def _renamed(self, now: Fit) -> str | None:
        then = self.trained_for()
        before, after = (dict.fromkeys(fit.features + fit.actions) for fit in (then, now))
        if lost := [name for name in before if name not in after]:
            return f"with {lost[0]}, which this scenario lacks"
        if gained := [name for name in after if name not in before]:
            return f"without {gained[0]}, which this scenario has"
        if (then.features, then.actions) != (now.features, now.actions):
            return "with its features or actions in another order than this scenario's"
        return None
