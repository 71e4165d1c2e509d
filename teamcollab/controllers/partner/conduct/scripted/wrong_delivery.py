"""Bringing in something that the partner knows is not wanted."""

from teamcollab import cnl
from teamcollab.controllers.partner.conduct.pace.keyboard import Line
from teamcollab.controllers.partner.conduct.scripted.blunder import Blunder
from teamcollab.controllers.partner.conduct.scripted.stage import Steering
from teamcollab.controllers.partner.turns import is_well_inside
from teamcollab.protocol import Event, PutDown, Revealed, Unloaded

_SURELY_UNWANTED = 0.15


class WrongDelivery(Blunder):
    sort = "wrong_delivery"
    admission = cnl.Misdelivered

    def choose(self, due_s: float) -> int | None:
        if not self.stage.is_free:
            return None
        limit = 0.5 if self.options.object else _SURELY_UNWANTED
        chance = self.stage.player.chance_wanted
        return next((number for number in self.liftable() if chance(number) < limit), None)

    def make(self, number: int) -> Steering:
        stage, state = self.stage, self.stage.state
        if state.me.carrying != number:
            return self.fetch(number)
        if state.me.handling:
            return []
        place = stage.player.destination(number)
        if not is_well_inside(stage.rules, place, stage.here):
            return stage.walker.go(state, stage.rules.centre_of(place))
        # A thing may have come to be wanted on the way.
        if stage.player.chance_wanted(number) == 1:
            self.void(state.tick)
            return None
        return [PutDown()]

    def judge(self, event: Event, number: int) -> None:
        if not isinstance(event, Unloaded | Revealed) or event.object != number:
            return
        if event.dangerous if isinstance(event, Revealed) else event.fell:
            self.void(event.tick)
        elif self.made_at is None:
            self.made(event.tick)

    def admit(self, number: int) -> Line:
        truth = self.stage.player.truth(number)
        verdicts = (each for each in truth if isinstance(each, cnl.Claim))
        return cnl.Misdelivered(number, to=self.stage.witness), *verdicts
