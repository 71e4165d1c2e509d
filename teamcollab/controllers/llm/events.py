"""What has been said and done lately, as lines of a prompt."""

import json
from collections import deque

from teamcollab import cnl
from teamcollab.protocol import (
    TICKS_PER_SECOND,
    Announced,
    Event,
    Happened,
    Heard,
    RadioChanged,
    Refused,
    Revealed,
    Rules,
    Said,
    Unloaded,
    Worked,
)
from teamcollab.protocol.codecs import language_for
from teamcollab.protocol.words import Words

_MOST_EVENTS = 12
_QUOTED_CHARACTERS = 250


class RecentEvents:
    """The latest events that a person in this seat would have noticed."""

    def __init__(self, rules: Rules) -> None:
        self._lines: deque[tuple[int, str]] = deque(maxlen=_MOST_EVENTS)
        self._reword = Words(rules.words).terms.apply
        self._routine = {each.kind for each in language_for(rules).catalogue() if each.routine}

    def add(self, tick: int, line: str) -> None:
        self._lines.append((tick, line))

    def take_in(self, event: Event) -> None:
        match event:
            case Heard() | Said() if not self._is_routine(event):
                who = event.sender if isinstance(event, Heard) else "You"
                self.add(event.tick, f"{who} said {_quoted(event.text)}")
            case Announced():
                self.add(event.tick, f"The experimenter said {_quoted(event.text)}")
            case Happened() if event.text:
                self.add(event.tick, f"It was announced: {_quoted(event.text)}")
            case Refused():
                self.add(event.tick, event.message)
            case _ if line := _deed(event):
                self.add(event.tick, self._reword(line))

    def lines(self, now: int) -> list[str]:
        return [f"{(now - tick) // TICKS_PER_SECOND} s ago: {line}" for tick, line in self._lines]

    def _is_routine(self, speech: Heard | Said) -> bool:
        return bool(speech.messages) and all(
            message.kind in self._routine or isinstance(message, cnl.GivingWay)
            for message in speech.messages
        )


def _deed(event: Event) -> str | None:
    match event:
        case Unloaded():
            verb = "collected" if event.collected else "dropped" if event.fell else "put down"
            return f"You {verb} object {event.object}"
        case Revealed():
            truth = "dangerous" if event.dangerous else "benign"
            return f"Object {event.object} turned out to be {truth}"
        case Worked():
            outcome = "managed" if event.done else "stopped trying"
            return f"{event.robot} {outcome} to {event.verb} object {event.object}"
        case RadioChanged():
            return "The radio works again" if event.working else "The radio has failed"
    return None


def _quoted(text: str) -> str:
    return json.dumps(text[:_QUOTED_CHARACTERS], ensure_ascii=False)
