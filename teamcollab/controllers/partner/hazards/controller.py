"""`partner` on the hazards task: the round of `bayes`, shared with whoever works apart from it."""

from random import Random
from typing import Any

from teamcollab import cnl
from teamcollab.controllers.bayes import Bayes
from teamcollab.controllers.partner import options
from teamcollab.controllers.partner.conduct import on_hazards
from teamcollab.controllers.partner.hazards.believing.weighing import TrustedReaders, WeighedBeliefs
from teamcollab.controllers.partner.hazards.sharing.colleagues import Colleagues
from teamcollab.controllers.partner.hazards.sharing.division import FIRM, Division
from teamcollab.controllers.partner.hazards.sharing.group import Group
from teamcollab.controllers.partner.hazards.sharing.route import Route
from teamcollab.controllers.partner.hazards.talking.conversation import GroupTalk
from teamcollab.controllers.partner.hazards.talking.objections import Objections
from teamcollab.controllers.partner.hazards.talking.opening import Opening
from teamcollab.controllers.partner.hazards.talking.speaker import Speaker
from teamcollab.controllers.partner.hazards.talking.trust import TrustTalk
from teamcollab.controllers.skills import Beliefs, Job, Steps, errands
from teamcollab.controllers.skills.member import STALE_TICKS
from teamcollab.physics import Point
from teamcollab.protocol import Action, Event, Heard, Observation, PublicScenario, Said, Voted
from teamcollab.protocol.knowledge import NEVER

_WATCH_TICKS = 12
# How long one of the group may stand, in the room and elsewhere, and still be waited for.
_STANDING_S = 5, 20
_STALEMATE_S = 40


class HazardsPartner(Bayes):
    """Shares the work with whoever takes a share, and learns whose readings to believe."""

    class Options(options.Options):
        pass

    readers_class = TrustedReaders

    def __init__(self, robot: str, scenario: PublicScenario, rng: Random, options: Any) -> None:
        super().__init__(robot, scenario, rng, options)
        mind = self.mind
        self.group = group = Group(mind, self._eligible, options.initiative)
        self.colleagues = colleagues = Colleagues(mind, group, options)
        self.route = route = Route(mind, group, colleagues, self._round)
        self._division = Division(
            mind, self._beliefs, group, colleagues, self._clock, route, self._liftable
        )
        team = group, colleagues, self._division, route
        self._speaker = Speaker(mind, *team)
        self._opening = Opening(mind, *team, self._speaker, rng)
        self._objections = Objections(mind, *team)
        trust = TrustTalk(mind, self._beliefs, colleagues, options)
        self.conversation = GroupTalk(self, *team, self._speaker, trust)
        self._events: list[Event] = []
        self._voters: set[str] = set()
        self._tried_again: set[int] = set()
        self._on_offer: list[int] = []
        self._just_read: int | None = None
        self._next_watch = NEVER
        self._progress: tuple[object, int] = None, 0
        self._waits_for_others = True
        self.conduct = on_hazards(self)
        self._lag_s = mind.delay_s
        if self.mind.is_typing:
            # Walking and talking slowly, it would otherwise stand for most of a minute.
            self._patience_m /= 2

    @property
    def is_keeping_up(self) -> bool:
        return super().is_keeping_up or self._opening.is_chasing

    def act(self, observation: Observation) -> list[Action]:
        return self.conduct.act(observation, self._play)

    def _play(self, observation: Observation) -> list[Action]:
        self._events = observation.events
        # Before the rest of the same utterance is answered.
        for event in self._events:
            if isinstance(event, Heard) and cnl.WithGroup in map(type, event.messages):
                self.group.admit(event.sender)
        return super().act(observation)

    def hear(self, speaker: str, message: cnl.Message) -> None:
        """Talk is followed in `think`, as it is heard, and not after the delay of a reply."""

    def think(self) -> None:
        picture, group = self.picture, self.group
        for event in self._events:
            self._follow(event)
        self._opening.keep_known()
        if picture.tick < self._next_watch:
            return
        self._next_watch = picture.tick + _WATCH_TICKS
        self._beliefs.judge_sources(picture.revealed, picture.tick)
        group.watch()
        self.route.watch()
        if self.job and self.job.status.room not in (None, self.route.room):
            self.job = None
        self.colleagues.watch(self.route.open_rooms)
        if any(self.colleagues) and self._opening.has_spoken:
            self._objections.raise_any()
            if group.speaks and not self.conversation.told_to_finish:
                self._speaker.speak(self.options.reply_delay_s)

    def declines(self, caller: str, number: int | None) -> cnl.RefusalReason | None:
        return "likely_benign" if number and self._objections.stands(caller, number) else None

    def suspects(self) -> list[int]:
        suspects, group = self._liftable(), self.group
        if self.mind.is_typing:
            suspects = [n for n in suspects if not group.is_on_the_way_to(self.picture.resting[n])]
            if not group.speaks and group.speaker in self._voters:
                # Its doubt comes of a reading that it missed, and is no reason to prolong the game.
                suspects = [n for n in suspects if self._beliefs.danger(n) >= FIRM]
        return self._division.to_collect(suspects) if self._waits_for_others else suspects

    def _liftable(self) -> list[int]:
        suspects = super().suspects()
        if any(self.colleagues):
            # Only the speaker calls on them, or each in turn would ask one that has said no.
            others = self.group.speaks * sum(each.is_counted_on for each in self.colleagues)
            strength = len(self.group.members) + others
            suspects = [number for number in suspects if self.mind.weight(number) <= strength]
        return suspects

    def next_job(self) -> Job:
        self._note_progress()
        if self._crew != self.group.members:
            self._crew = self.group.members
        suspects = self.suspects()
        if suspects != self._on_offer:
            self._on_offer, self._lingered = suspects, 0
        return (
            self._opening.job()
            or self._loads_of_last_room()
            or self._next_room()
            or self._share_of_work(suspects)
            or self._close_calls()
            or self._second_tries()
            or self._awaiting_others()
            or self._winding_up()
        )

    def finishing(self) -> Job:
        """The speaker asks the colleagues before it votes, and the others vote after it."""
        if self.conversation.told_to_finish or not any(self.colleagues):
            return super().finishing()
        mind, picture = self.mind, self.picture
        # The speaker says that it is over, so each need not.
        self._has_said_finished = True
        left = [n for n in picture.resting if self.is_suspect(n) and not mind.is_left(n)]
        is_under_way = any(map(mind.teammates.claimant, left)) or any(
            view.carrying for view in picture.others.values()
        )
        is_early = is_under_way if self.group.speaks else self.group.speaker not in self._voters
        if is_early and self._waits_for_others and not picture.me.voted:
            return self.waiting()
        asking = self._speaker.asking_to_finish(left) if self.group.speaks else None
        return asking or super().finishing()

    def _new_beliefs(self) -> Beliefs:
        self._beliefs = WeighedBeliefs(self.robot, self.scenario, self.options)
        return self._beliefs

    def _follow(self, event: Event) -> None:
        if isinstance(event, Voted):
            (self._voters.add if event.vote else self._voters.discard)(event.robot)
        if not isinstance(event, Heard | Said):
            return
        speaker = event.sender if isinstance(event, Heard) else self.robot
        is_stale = self.picture.tick - event.tick >= STALE_TICKS
        if isinstance(event, Said) and not is_stale:
            self.group.note_said(event)
        for message in event.messages:
            if (
                isinstance(message, cnl.WithGroup)
                and message.room
                and speaker in self.group.members
            ):
                self.route.hear_named(message.room, long_ago=is_stale)
            if isinstance(event, Said) and message.to and message.to not in event.heard_by:
                self.colleagues.note_unheard(message)
            elif not (is_stale or isinstance(message, cnl.Reading)):
                for listener in self.colleagues, self._objections, self._speaker, self._opening:
                    listener.hear(speaker, message, event.tick)

    def _note_progress(self) -> None:
        """Nothing is kept waiting for others once nothing at all has happened for a while."""
        picture = self.picture
        signs = len(picture.collected), self._beliefs.version, [c.share for c in self.colleagues]
        speaker = self.group.speaker
        is_under_way = any(each.share and each.stalled_for < 0 for each in self.colleagues) or (
            not self.group.speaks
            and speaker in picture.others
            and self.group.still_for(speaker) < 2
        )
        if signs != self._progress[0] or is_under_way:
            self._progress = signs, picture.tick
        patience = picture.ticks_for(seconds=_STALEMATE_S * (1 if self.group.speaks else 1.5))
        self._waits_for_others = picture.tick - self._progress[1] < patience

    def _meet(self) -> Steps:
        """At a person's pace, all its news would take too long to type."""
        is_brief = self.mind.is_typing
        yield from errands.go_to_meeting_place(self.mind) if is_brief else super()._meet()

    def _in_line_for(self, number: int, places: dict[str, Point]) -> list[str]:
        """Who is nearest changes while a claim is typed, so they go by letter, speaker last."""
        if self.mind.is_typing:
            return sorted(places, key=lambda name: (name != self.group.speaker, name), reverse=True)
        return super()._in_line_for(number, places)

    def _loads_of_last_room(self) -> Job | None:
        if self._just_read:
            there = [n for n in self.suspects() if self.picture.room_of[n] == self._just_read]
            if job := self._share_of_work(there):
                return job
            self._just_read, self._lingered = None, 0
        return None

    def _next_room(self) -> Job | None:
        route = self.route
        if route.room is None:
            room = route.next_room(self.picture.here)
            cannot_wait = self._division.is_time_short or not self._waits_for_others
            if room is None and route.rooms and cannot_wait:
                room = route.rooms[0]
            if room is None:
                return None
            is_apart = self.group.speaks and self.group.has_left_others_waiting()
            if is_apart and not errands.is_at_meeting_place(self.mind):
                return self.meeting()
            route.room = room
        return Job(self._examine(route.room), cnl.Status("sensing", room=route.room), "uncertain")

    def _announce(self, room: int) -> None:
        if self.route.announced == room or not self.group.is_nearest_voice(self.robot):
            return
        self.route.announced = room
        is_alone = len(self.group.members) == 1
        self.mind.say(cnl.Status("sensing", room=room) if is_alone else cnl.WithGroup(room))
        is_overheard = any(each.name in self.picture.me.hearers for each in self.colleagues)
        if is_overheard and self.route.is_read(room):
            self.mind.say(cnl.Explain("uncertain"))

    def _conclude(self, room: int) -> None:
        """The next room is settled now, while the group is still together."""
        group = self.group
        idle = {name for name in group.members if group.still_for(name) > _STANDING_S[1]}
        group.note_attendance(idle | (group.members - self._crew))
        self._just_read = room
        if boss := self.route.finish(room):
            self._speaker.report(room, boss)
        following = self.route.room
        if following and (self.picture.lookouts(following) or self._awaited(following)):
            self._announce(following)

    def _awaited(self, room: int) -> set[str]:
        def is_coming(name: str) -> bool:
            place = self.picture.locate(name)
            is_there = place and self.scenario.map.room_at(*place) == room
            return (
                name == self.robot
                or self.group.still_for(name) < _STANDING_S[not is_there] + 3 * self._lag_s
            )

        return set(filter(is_coming, super()._awaited(room)))

    def _close_calls(self) -> Job | None:
        """A reading that it missed, or that is wanted now that another's is no longer believed."""
        picture = self.picture
        numbers = self._division.close_calls()
        if not numbers:
            return None
        number = min(numbers, key=lambda n: picture.distance_to(picture.resting[n]))
        steps = errands.sense_object(self.mind, number)
        return Job(steps, cnl.Status("sensing", number), "uncertain")

    def _awaiting_others(self) -> Job | None:
        """The speaker sees the shares through. The others wait for it at the goal."""
        if not self._waits_for_others:
            return None
        if self.group.speaks and (job := self._speaker.checking_in()):
            return job
        if self.suspects():
            return None
        if self.group.speaks and (job := self._speaker.attending()):
            return job
        is_work_held = self._round or any(map(self._clock.allows_collecting, self._liftable()))
        is_speaker_busy = any(self.colleagues) and self.group.speaker not in (
            self.robot,
            *self._voters,
        )
        is_over = self.group.speaker in self._voters and not self.group.speaks
        return self.meeting() if is_speaker_busy or (is_work_held and not is_over) else None

    def _second_tries(self) -> Job | None:
        """What failed once, in a jam or in a colleague's hands, is tried again before the end."""
        mind, able = self.mind, len(self.group.members) + len(self._division.counted_on())
        failed = [n for n in mind.failures.keys() - self._tried_again if mind.weight(n) <= able]
        for number in failed:
            del mind.failures[number]
        self._tried_again.update(failed)
        return self.waiting("too_heavy") if any(map(self.is_suspect, failed)) else None

    def _winding_up(self) -> Job:
        if not errands.is_at_meeting_place(self.mind) and not self.picture.me.voted:
            return self.meeting()
        return self._mop_up()
