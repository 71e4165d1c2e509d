"""What a seat has met, as far as a probe's conditions and wording depend on it."""

from teamcollab import cnl
from teamcollab.protocol import Heard, ObjectSeen, to_ticks
from teamcollab.studies.probes.occasions import Occasion

_JUST_NOW_TICKS = to_ticks(1)


class Memory:
    def __init__(self) -> None:
        self.objects: set[int] = set()
        """Those that it has seen, handled or heard of."""
        self.readings: dict[int, cnl.Verdict | None] = {}
        self.advice: dict[int, dict[str, cnl.Verdict | None]] = {}
        """For each object, each speaker's last word on it."""
        self._seen_as: dict[int, str] = {}
        self._told_as: dict[int, str] = {}
        self._lines: dict[str | None, Heard] = {}

    def take(self, met: Occasion) -> None:
        if isinstance(heard := met.fields, Heard):
            self._lines[heard.sender] = heard
        if (number := met.object) is None:
            return
        self.objects.add(number)
        if isinstance(met.fields, ObjectSeen) and met.fields.kind:
            self._seen_as[number] = met.fields.kind
        elif met.trigger == "heard" and (kind := getattr(met.fields, "what", None)):
            self._told_as[number] = kind
        elif met.trigger == "sensed":
            self.readings[number] = met.verdict
        elif met.trigger == "advised":
            self.advice.setdefault(number, {})[met.doers[0]] = met.verdict

    def kind(self, number: int | None) -> str | None:
        """What it took the thing for. Its own sight counts before a teammate's word."""
        return self._seen_as.get(number or 0) or self._told_as.get(number or 0)

    def just_heard(self, speaker: str | None, tick: int) -> str | None:
        line = self._lines.get(speaker)
        return (line.typed or line.text) if line and tick - line.tick <= _JUST_NOW_TICKS else None
