"""Which lessons a newcomer has really done on a practice floor."""

from collections import Counter
from collections.abc import Iterable
from math import dist

from teamcollab import cnl
from teamcollab.protocol import Action, Event, PickedUp, Said, Unloaded, Voted, Worked
from teamcollab.protocol import Progress as Standing
from teamcollab.protocol.scenario import CARRY
from teamcollab.session import Session
from teamcollab.studies.tutorial.course import HELPER, NEWCOMER, Course, Progress
from teamcollab.studies.tutorial.general.deeds import Deed
from teamcollab.studies.tutorial.general.floor import LOOK_ROOM
from teamcollab.studies.tutorial.general.ground import Ground
from teamcollab.studies.tutorial.general.helper import Helper
from teamcollab.studies.tutorial.general.hints import Hints
from teamcollab.studies.tutorial.general.topics import Topics, can_speak

_MOVE_M = 2.0


class GeneralProgress(Progress):
    def __init__(
        self, course: Course, topics: Topics, session: Session, done: Iterable[str]
    ) -> None:
        super().__init__(course, session, done)
        self._topics = topics
        self._ground = ground = Ground(session.world, self.words)
        self._is_mute = not can_speak(course.place)
        self._helper = Helper(ground, is_deaf=self._is_mute)
        self._hints = Hints(ground, self._helper, self.words, is_mute=self._is_mute)
        self._order = {deed.kind: deed for deed in topics.get("order", ())}
        self._due = tuple(self._order)
        self._has_called = self._is_mute
        self._has_asked = False
        if session.tick:  # It has been rebuilt, and the helper has already answered all of that.
            self.update()
            self._helper.hush()

    @property
    def is_spent(self) -> bool:
        left = Counter(thing.kind for thing in self._ground.in_play())
        return any(not left[deed.kind] for name in self.remaining for deed in self._deeds(name))

    def update(self) -> None:
        ground, start = self._ground, self._ground.world.scene.robots[0]
        for event in self.news(NEWCOMER):
            self._take(event)
        for event in self.news(HELPER):
            self._take_helpers(event)
        if dist(ground.newcomer.position, (start.x, start.y)) >= _MOVE_M:
            self._tick("move")
        if ground.rules.map.room_at(*ground.newcomer.position) == LOOK_ROOM:
            self._tick("look")
        self._helper.review()
        if self.remaining[:1] == ["help"]:
            self._helper.need_help(self._topics["help"][0])

    def hint(self) -> str:
        lesson = self.remaining[0]
        load = self._ground.newcomer.load
        is_early = load is not None and not self._is_in_turn(load.kind)
        return self._hints.next_step(lesson, self._deeds(lesson), self._due if is_early else ())

    def helper_actions(self) -> list[Action]:
        return self._helper.act()

    def _deeds(self, lesson: str) -> tuple[Deed, ...]:
        """Those that it still needs."""
        if lesson in ("carry", "order") and self._due:
            return tuple(self._order[kind] for kind in self._due)[
                : 1 if lesson == "carry" else None
            ]
        return self._topics[lesson]

    def _is_in_turn(self, kind: str | None) -> bool:
        return kind not in self._order or self._due[:1] in ((), (kind,))

    def _tick(self, lesson: str) -> None:
        if lesson in self.wanted:
            self.done.add(lesson)

    def _deed(self, number: int, verb: str) -> Deed | None:
        """A job may have changed the thing's kind since."""
        ground = self._ground
        thing = ground.world.things[number - 1]
        first = getattr(thing.start, "kind", None)
        return ground.deed(first, verb) or ground.deed(thing.kind, verb)

    def _take(self, event: Event) -> None:
        match event:
            case Said(messages=messages):
                self._tick("talk")
                if not messages:
                    self._helper.ask_again()
                for message in messages:
                    if deed := self._helper.hear(message):
                        self._has_called |= isinstance(message, cnl.NeedHelp | cnl.NeedHelpTo)
                        self._has_asked |= not deed.is_mine
            case Worked(done=True, robot=robot) if robot == NEWCOMER:
                self._tick(f"work:{event.verb}")
                self._helper.is_escorting = False
                if event.helpers and self._has_called:
                    self._tick("lift_together")
            case PickedUp(object=number):
                deed = self._deed(number, CARRY)
                if deed and deed.is_joint and self._has_called and self._ground.are_together:
                    self._tick("lift_together")
            case Unloaded(collected=True, object=number):
                self._helper.is_escorting = False
                if self._is_in_turn(self._ground.world.things[number - 1].kind):
                    self._tick("carry")
            case Standing(wanted=tuple(wanted)):
                self._due = wanted
                if not wanted:
                    self._tick("order")
            case Voted(robot=robot, vote=True) if robot == NEWCOMER:
                self._tick("vote")

    def _take_helpers(self, event: Event) -> None:
        match event:
            case Worked(done=True, robot=robot) if robot == HELPER:
                deed, was_helped = self._deed(event.object, event.verb), bool(event.helpers)
                self._helper.finish(event.object)
            case Unloaded(collected=True):
                deed, was_helped = self._deed(event.object, CARRY), self._ground.are_together
            case _:
                return
        if deed and not deed.is_mine and self._has_asked:
            self._tick("ask")
        if deed and deed.is_joint and was_helped:
            self._tick("help")
