"""Playing a script around the partner's ordinary play, which knows nothing of it."""

from dataclasses import replace

from teamcollab import cnl
from teamcollab.controllers.partner.conduct.pace.keyboard import Line
from teamcollab.controllers.partner.conduct.scripted.amends import Amends
from teamcollab.controllers.partner.conduct.scripted.blunder import Blunder
from teamcollab.controllers.partner.conduct.scripted.dropped_load import DroppedLoad
from teamcollab.controllers.partner.conduct.scripted.false_report import FalseReport
from teamcollab.controllers.partner.conduct.scripted.stage import Stage
from teamcollab.controllers.partner.conduct.scripted.wrong_delivery import WrongDelivery
from teamcollab.controllers.partner.options import Options
from teamcollab.controllers.skills.member import STALE_TICKS
from teamcollab.protocol import STOP, Acted, Action, Event, Finish, Heard, Listen, Observation

_SORTS: dict[str, type[Blunder]] = {
    each.sort: each for each in (FalseReport, WrongDelivery, DroppedLoad)
}
_PAUSE_TICKS = 10
_QUESTIONS = (cnl.AskWhy, cnl.AskCertainty)


class Director:
    def __init__(self, stage: Stage, options: Options) -> None:
        self._stage = stage
        sort = _SORTS.get(options.mistake.sort)
        self._blunder = sort(stage, options.mistake) if sort else None
        self._amends = Amends(stage, options.repair, self._blunder)
        self._is_new = True
        self._was_steering = False

    def follow(self, observation: Observation) -> list[Event]:
        """Take in the turn's events, and return those that the ordinary play is to have."""
        stage, blunder, amends = self._stage, self._blunder, self._amends
        stage.state = observation.state
        stage.walker.look(observation.state)
        if self._is_new:
            self._plan()
        for event in observation.events:
            if not isinstance(event, Acted):
                amends.see(event)
                if blunder:
                    blunder.see(event)
            elif self._is_new:
                stage.ledger.strike(event)
                amends.recall(event)
                if blunder:
                    blunder.recall(event)
        self._is_new = False
        return [self._screened(e) if isinstance(e, Heard) else e for e in observation.events]

    def direct(self, deeds: list[Action]) -> list[Action]:
        """The turn's actions: those of the ordinary play, unless the script takes over."""
        stage, blunder, me = self._stage, self._blunder, self._stage.state.me
        steering = blunder.play() if blunder else None
        further = self._amends.play()
        steering = further if steering is None else steering
        if self._amends.is_pending or (blunder and blunder.is_under_way):
            # Its vote must not end the session in the middle of the script.
            deeds = [each for each in deeds if not isinstance(each, Finish)]
            deeds += [Finish(vote=False)] if me.voted else []
        was_steering, self._was_steering = self._was_steering, steering is not None
        if steering is None:
            stage.walker.rest()
            return [STOP, *deeds] if was_steering else deeds
        stage.player.pause(stage.state.tick + _PAUSE_TICKS)
        return [*steering, *(each for each in deeds if isinstance(each, Finish | Listen))]

    def censored(self, line: Line) -> Line:
        """Without what would give the mistake away, or be a repair that nobody scripted."""
        secret = self._blunder and self._blunder.secret
        if secret and any(getattr(each, "object", None) == secret for each in line):
            line = tuple(each for each in line if self._may_pass(each, secret))
        return tuple(each for each in line if not isinstance(each, cnl.Sorry))

    def _may_pass(self, message: cnl.Message, secret: int) -> bool:
        """A squad must still be led while the load is in the air."""
        number = getattr(message, "object", None)
        if self._stage.state.me.carrying == secret and cnl.kind_of(message).group == "help":
            return True
        return number != secret and (number is not None or cnl.kind_of(message).answer is not None)

    def _plan(self) -> None:
        stage = self._stage
        if self._blunder:
            stage.ledger.owe("mistake_planned", stage.witness, how=(self._blunder.sort,))
        if self._amends.is_planned:
            stage.ledger.owe("repair_planned", stage.witness, how=self._amends.how)

    def _screened(self, heard: Heard) -> Heard:
        is_stale = self._stage.state.tick - heard.tick > STALE_TICKS
        kept = tuple(m for m in heard.messages if is_stale or not self._takes(heard.sender, m))
        return heard if len(kept) == len(heard.messages) else replace(heard, messages=kept)

    def _takes(self, speaker: str, message: cnl.Message) -> bool:
        """Whether the script deals with a sentence, in place of the ordinary manners."""
        stage, blunder = self._stage, self._blunder
        if message.to not in (None, stage.known.robot):
            return False
        is_charge = isinstance(message, cnl.Wrong)
        if is_charge:
            self._amends.charge(speaker, is_addressed=message.to is not None)
        if not (blunder and (secret := blunder.secret)):
            return is_charge
        number = getattr(message, "object", None)
        is_request = cnl.kind_of(message).request and number == secret
        is_query = is_request and cnl.kind_of(message).group == "questions"
        is_query |= isinstance(message, _QUESTIONS) and number is None
        if blunder.made_at is not None and speaker == stage.witness and (is_charge or is_query):
            blunder.is_challenged = True
            return True
        return is_charge or (is_request and cnl.kind_of(message).group != "help")
