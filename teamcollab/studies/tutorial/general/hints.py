"""The next thing to do for a lesson, with each button named as the page labels it."""

from collections.abc import Sequence

from teamcollab import cnl
from teamcollab.cnl.inflection import capitalised, indefinite
from teamcollab.protocol.codecs import language_for
from teamcollab.protocol.scenario import CARRY
from teamcollab.protocol.words import Words
from teamcollab.studies.tutorial.course import HELPER
from teamcollab.studies.tutorial.general.deeds import Deed
from teamcollab.studies.tutorial.general.floor import LOOK_ROOM
from teamcollab.studies.tutorial.general.ground import Ground, place_name
from teamcollab.studies.tutorial.general.helper import Errand, Helper
from teamcollab.world.bodies import Thing


class Hints:
    def __init__(self, ground: Ground, helper: Helper, words: Words, *, is_mute: bool) -> None:
        self._ground = ground
        self._helper = helper
        self._words = words
        self._is_mute = is_mute

    def next_step(self, lesson: str, deeds: Sequence[Deed], due_first: Sequence[str]) -> str:
        """`due_first` has the kinds that are due, if the newcomer holds some other."""
        ground, errand = self._ground, self._helper.errand
        if not deeds:
            return self._without_things(lesson)
        comes_first = errand and (lesson in ("ask", "help") or errand.deed.kind == deeds[0].kind)
        if errand and errand.is_joint and (comes_first or ground.helper.load):
            return self._to_help(errand)
        if load := ground.newcomer.load:
            return self._while_carrying(load, due_first)
        if job := ground.newcomer.job:
            return self._say("working", thing=ground.name_of(job.thing), verb=job.verb)
        if errand and comes_first:
            return self._say("watch", thing=ground.name_of(errand.thing), verb=errand.deed.verb)
        thing = ground.handiest(ground.in_play(deeds[0].kind))
        if thing is None or lesson == "help":
            return self._say("soon")
        return self._to_do(lesson, thing, deeds[0])

    def _without_things(self, lesson: str) -> str:
        rules = self._ground.rules
        if lesson == "look":
            return self._say("look", place=place_name(rules.map.room_name(LOOK_ROOM), self._words))
        if lesson == "talk" and not rules.nudges:
            return self._say("greet")
        if lesson == "talk":
            key = "tell" if self._ground.in_play() else "type"
            hello = language_for(rules).render(cnl.Hello())
            return self._say(key, sentence=hello, button=self._words.say("play.bar.tell"))
        if lesson == "vote":
            return self._say("press", button=self._words.say("play.header.vote"))
        return self._say("move")

    def _to_do(self, lesson: str, thing: Thing, deed: Deed) -> str:
        ground = self._ground
        gaps = {"thing": ground.name_of(thing), "verb": deed.verb}
        if not ground.world.can_reach(ground.newcomer, thing):
            if lesson == "order":
                return self._say("go_for_next", kind=indefinite(deed.kind), **gaps)
            return self._say("go", **gaps)
        if not (deed.is_mine or ground.rules.nudges):
            return self._say("unable_typing", **gaps)
        if not deed.is_mine:
            button = self._words.say("play.bar.ask_able", who=HELPER, verb=deed.verb)
            return self._say("unable", button=button, **gaps)
        if deed.takes_two or lesson == "lift_together":
            if not (self._helper.is_escorting or self._is_mute):
                key = "takes_two" if deed.takes_two else "faster"
                key += "" if ground.rules.nudges else "_typing"
                return self._say(key, button=self._words.say("play.bar.help"), **gaps)
            if not ground.are_together:
                return self._say("wait")
        key = "play.bar.pick_up" if deed.verb == CARRY else "play.bar.job"
        button = self._words.say(key, number=thing.number, verb=deed.verb)
        return self._say("press", button=capitalised(button))

    def _while_carrying(self, load: Thing, due_first: Sequence[str]) -> str:
        ground = self._ground
        destination = ground.destination(load)
        is_there = ground.rules.is_in(destination, *ground.newcomer.position)
        gaps = {
            "thing": ground.name_of(load),
            "place": place_name(destination or ground.rules.goal, self._words),
            "button": self._words.say("play.bar.put_down", number=load.number),
        }
        if due_first:
            key = "early_inside" if is_there else "early"
            return self._say(key, kind=indefinite(due_first[0]), **gaps)
        if is_there:
            return self._say("put_down", **gaps)
        deed = ground.deed(load.kind, CARRY)
        return self._say("carry_together" if deed and deed.takes_two else "carry", **gaps)

    def _to_help(self, errand: Errand) -> str:
        ground = self._ground
        gaps = {"thing": ground.name_of(errand.thing), "verb": errand.deed.verb}
        if ground.helper.load:
            return self._say("escort", **gaps)
        return self._say("stay" if ground.helper.job else "come", **gaps)

    def _say(self, key: str, **gaps: object) -> str:
        return self._words.say(f"tutorial.hint.{key}", helper=HELPER, **gaps)
