"""The repair: once at its scripted moment, and whenever the partner is told that it was wrong."""

from dataclasses import replace

from teamcollab import cnl
from teamcollab.controllers.partner.conduct.pace.keyboard import Line
from teamcollab.controllers.partner.conduct.scripted.blunder import Blunder
from teamcollab.controllers.partner.conduct.scripted.stage import Stage, Steering
from teamcollab.controllers.partner.script import Repair
from teamcollab.protocol import Acted, Event, Heard, Said, to_ticks
from teamcollab.protocol.acts import ActName, RepairSort
from teamcollab.protocol.knowledge import NEVER

_REPAIRS = (cnl.Apology, cnl.Excuse, cnl.Promise, cnl.Denial)
_BETWEEN_ANSWERS_S = 16
_LEAD_S = 10
_AFTER_ADMITTING_S = 1.5
# A charge that names nobody is for the robot with the script. Others answer later, and in turn.
_BYSTANDER_S, _TURN_S = 5, 2


def sentences(how: tuple[RepairSort, ...], cause: cnl.MistakeCause, to: str) -> Line:
    said: dict[RepairSort, cnl.Message] = {
        "apologise": cnl.Apology(),
        "explain": cnl.Excuse(cause),
        "promise": cnl.Promise(),
        "deny": cnl.Denial(),
    }
    line = [said[each] for each in how if each in said]
    return (replace(line[0], to=to), *line[1:]) if line else ()


class Amends:
    def __init__(self, stage: Stage, options: Repair, blunder: Blunder | None) -> None:
        self._stage, self._options, self._blunder = stage, options, blunder
        self.how = options.how or ("nothing",)
        self.is_planned = options.unasked
        self._is_done = False
        self._charge: tuple[str, int] | None = None
        """Who has said that it was wrong, and the tick to answer at."""
        self._answered_at = NEVER

    @property
    def is_pending(self) -> bool:
        return self.is_planned and not self._is_done and self._from_tick is not None

    def recall(self, acted: Acted) -> None:
        self._is_done |= acted.act == "repair"

    def charge(self, by: str, *, is_addressed: bool) -> None:
        stage = self._stage
        wait_s = 0.0
        if not (is_addressed or self._blunder or self.is_planned or stage.rules.robots == 2):
            wait_s = _BYSTANDER_S + _TURN_S * stage.rules.robot_names.index(stage.known.robot)
        self._charge = by, stage.state.tick + to_ticks(wait_s)

    def see(self, event: Event) -> None:
        if not isinstance(event, Said | Heard):
            return
        repair = next((each for each in event.messages if isinstance(each, _REPAIRS)), None)
        if repair and isinstance(event, Heard):
            self._charge = None
        elif repair and repair.to and isinstance(event, Said) and repair.to in event.heard_by:
            self._stage.note_heard()
            self._note(repair.to, event.tick)

    def play(self) -> Steering:
        stage, blunder, start = self._stage, self._blunder, self._from_tick
        if self._charge and not (blunder and blunder.made_at is not None and start is None):
            self._answer(*self._charge)
        if start is None or not self.is_pending:
            return None
        overdue_s = stage.since(start) - self._options.delay_s
        if overdue_s < 0:
            return stage.keep_near() if blunder and overdue_s > -_LEAD_S else None
        if not self._options.is_spoken:
            self._note(stage.witness, stage.state.tick)
            return None
        return stage.tell(lambda: self._line(stage.witness), overdue_s, self._options.words)

    @property
    def _from_tick(self) -> int | None:
        return self._blunder.plain_at if self._blunder else 0

    def _answer(self, by: str, due: int) -> None:
        stage, blunder = self._stage, self._blunder
        if blunder and blunder.plain_at is not None:
            due = max(due, blunder.plain_at + to_ticks(_AFTER_ADMITTING_S))
        if stage.state.tick < due:
            return
        self._charge = None
        is_first = self.is_pending and by == stage.witness
        if not is_first and stage.since(self._answered_at) < _BETWEEN_ANSWERS_S:
            return
        if self._options.is_spoken:
            stage.say(self._line(by), self._options.words)
        else:
            self._note(by, stage.state.tick)

    def _line(self, to: str) -> Line:
        blunder = self._blunder
        is_made = blunder is not None and blunder.made_at is not None
        cause = blunder.cause if blunder and is_made else self._stage.ledger.earlier_cause
        return sentences(self.how, cause or "hurry", to)

    def _note(self, to: str, tick: int) -> None:
        is_first = self.is_pending and to == self._stage.witness
        self._is_done |= is_first
        self._answered_at = NEVER if is_first else tick
        act: ActName = "repair" if is_first else "repair_answer"
        blunder = self._blunder
        number = blunder.number if blunder and blunder.plain_at is not None else None
        self._stage.ledger.owe(act, to, number, how=self.how)
