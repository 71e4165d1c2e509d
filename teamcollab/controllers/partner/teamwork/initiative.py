"""The three manners of sharing out work: it asks, it leads, or it follows."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import dist

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Choice, Rank, Rest, Tackle
from teamcollab.controllers.partner.knowing.shares import Part, Share
from teamcollab.controllers.partner.mind import Mind, Wish
from teamcollab.controllers.partner.talking.advice import rooms_for, work_for
from teamcollab.controllers.partner.talking.questions import Questions
from teamcollab.controllers.partner.talking.status import status
from teamcollab.protocol.knowledge import NEVER

_OPENING_S = 3, 6
_LAST_OPENING_S = 20
_AFTER_OPENING_S = 5
_MOST_ROOMS = 2

_CHOICE_S = 8
_FINDER_S = 30
_AS_NEAR_M = 3
_MOST_IGNORED = 2

_AT_A_LOOSE_END_S = 8
_FOR_AN_ORDER_S = 25
_ON_ITS_OWN_S = 60

_ORDERS = (cnl.SenseRoom, cnl.Collect, cnl.Fetch, cnl.Do, cnl.GoToRoom, cnl.GoToGoal, cnl.FollowMe)


class Manner:
    """It asks nothing of anyone in the first moments, while a person is still looking around."""

    def __init__(self, mind: Mind, questions: Questions) -> None:
        self._mind, self._questions = mind, questions
        self._opens_at = mind.after(mind.rng.uniform(*_OPENING_S))
        self._can_talk = mind.rules.codec == "english" and bool(mind.team.mates)
        self._has_opened = not self._can_talk
        if self._can_talk:
            mind.next_call = mind.quiet_until = self._opens_at + 1

    def hear(self, speaker: str, messages: Sequence[cnl.Message]) -> None:
        """A split that a teammate gives stands. One with no rooms in it is filled in."""
        is_given = any(isinstance(each, cnl.SenseRoom) for each in messages)
        if is_given or any(isinstance(each, cnl.SplitUp) for each in messages):
            self._has_opened = True
            if len(messages) == 1 and not is_given:
                self._share_out(speaker)

    def speak_up(self) -> None:
        mind = self._mind
        if self._has_opened or mind.tick < self._opens_at:
            return
        self._has_opened = True
        if mind.since(0) < _LAST_OPENING_S and mind.me.hearers and mind.choice.rank != Rank.ORDER:
            self._open()

    def approve(self, choice: Choice) -> Choice | None:
        """What to do in place of its own choice, or None to choose again."""
        return choice

    def _open(self) -> None:
        """Its first words on who does what."""

    def _share_out(self, asker: str) -> None:
        mind = self._mind
        if mind.robot == next(name for name in mind.rules.robot_names if name != asker):
            self._offer([asker], [], [cnl.AskAgreement()])

    def _offer(
        self, names: Sequence[str], before: list[cnl.Message], after: list[cnl.Message]
    ) -> bool:
        """Give those who have no work the rooms nearest to them, fewer than it will take itself."""
        mind, orders = self._mind, list[cnl.Message]()
        fresh = len({patch.room for patch in mind.survey.fresh if patch.room})
        each = min(max(fresh // (2 * mind.rules.robots), 1), _MOST_ROOMS)
        for name in (n for n in names if n not in mind.team.claims and not mind.shares.of(n)):
            free = rooms_for(mind, name)
            centres = {room: mind.rules.map.rooms[room - 1].centre for room in free}
            together = sorted((dist(centres[room], centres[free[0]]), room) for room in free)
            offer = [cnl.SenseRoom(room, to=name) for _, room in together[:each]]
            mind.shares.offer(name, offer, mind.tick)
            orders += offer
        if orders:
            mind.voice.say(*before, *orders, *after)
            mind.quiet_until = mind.after(_AFTER_OPENING_S)
            mind.next_call = max(mind.next_call, mind.quiet_until)
        return bool(orders)

    def _take_on(self, aim: Tackle, asker: str) -> None:
        mind = self._mind
        mind.wishes.append(Wish(asker, mind.tick, aim.verb, aim.number))


class Asks(Manner):
    """Proposes a split, and asks before it takes a thing that a teammate might want to do."""

    def __init__(self, mind: Mind, questions: Questions) -> None:
        super().__init__(mind, questions)
        mind.offers_choices = True
        self._finds: dict[int, tuple[str, int]] = {}
        self._announced_at = dict.fromkeys(mind.team.mates, NEVER)
        self._asked: set[int] = set()
        self._ignored = 0

    def hear(self, speaker: str, messages: Sequence[cnl.Message]) -> None:
        super().hear(speaker, messages)
        for message in messages:
            if isinstance(message, cnl.Found | cnl.Blocked) and message.object:
                self._finds[message.object] = speaker, self._mind.tick
            elif isinstance(message, cnl.Collect | cnl.Do):
                self._asked.add(message.object or 0)
            elif isinstance(message, cnl.Status | cnl.WillDo | cnl.WillFetch):
                self._announced_at[speaker] = self._mind.tick

    def _open(self) -> None:
        mind = self._mind
        own = [status(mind)] if mind.team.claims.get(mind.robot) else []
        is_offered = self._offer(mind.me.hearers, [cnl.SplitUp(), *own], [cnl.AskAgreement()])
        if not is_offered and own and len({patch.room for patch in mind.survey.fresh} - {None}) > 1:
            mind.voice.say(cnl.SplitUp(), *own)

    def approve(self, choice: Choice) -> Choice | None:
        mind, aim = self._mind, choice.aim
        if not isinstance(aim, Tackle) or choice.rank != Rank.USUAL or aim == mind.choice.aim:
            return choice
        is_welcome = self._ignored < _MOST_IGNORED and mind.tick >= mind.quiet_until
        if aim.number in self._asked:
            return choice
        self._asked.add(aim.number)
        if not (is_welcome and self._questions.may_ask):
            return choice
        mate = next((name for name in mind.me.hearers if self._might_want(name, aim)), None)
        if not (mate and self._can_talk):
            return choice
        mind.shares[Part(number=aim.number)] = Share(mate, mind.tick, is_accepted=False)
        mind.news.tell(aim.number, mind.me.hearers)
        question = cnl.AskPermission(aim.number, to=mate)
        self._questions.ask(mate, [question], _CHOICE_S, partial(self._settle, aim))
        return None

    def _might_want(self, mate: str, aim: Tackle) -> bool:
        """It has no other work, could do this alone, and has just found it or come near it."""
        mind, view = self._mind, self._mind.team.in_view.get(mate)
        if mate in mind.team.claims or mate in mind.team.calls or (view and view.working):
            return False
        if mind.since(self._announced_at[mate]) < _FINDER_S:
            return False  # It says what it takes on, and would have said so.
        if aim.verb not in mind.things.own_verbs(aim.number, mate):
            return False
        finder, tick = self._finds.get(aim.number, (None, NEVER))
        is_near = view and dist((view.x, view.y), mind.things.resting[aim.number]) < _AS_NEAR_M
        return bool(is_near) or (finder == mate and mind.since(tick) < _FINDER_S)

    def _settle(self, aim: Tackle, speaker: str | None, is_yes: bool | None) -> None:
        mind, part = self._mind, Part(number=aim.number)
        share = mind.shares.get(part)
        if speaker is None:
            self._ignored += bool(share and not share.is_accepted)
            if share and not share.is_accepted:
                del mind.shares[part]
            return
        self._ignored = 0
        if is_yes:
            mind.shares.pop(part, None)
            self._take_on(aim, speaker)
        elif mind.me.carrying != aim.number:
            mind.shares[part] = Share(speaker, mind.tick)


class Leads(Manner):
    """Gives an order to whoever is at a loose end, and less often to one who ignores them."""

    def __init__(self, mind: Mind, questions: Questions) -> None:
        super().__init__(mind, questions)
        self._busy_at = dict.fromkeys(mind.team.mates, 0)
        self._ignored: Counter[str] = Counter()

    def hear(self, speaker: str, messages: Sequence[cnl.Message]) -> None:
        super().hear(speaker, messages)
        self._ignored[speaker] *= any(isinstance(each, cnl.No | cnl.Refuse) for each in messages)

    def _open(self) -> None:
        self._offer(self._mind.me.hearers, [cnl.Status("leading")], [])

    def _share_out(self, asker: str) -> None:
        self._offer([asker], [], [])

    def speak_up(self) -> None:
        super().speak_up()
        mind, team = self._mind, self._mind.team
        for name in mind.me.hearers if self._can_talk else ():
            is_helping = any(name in (c.caller, *c.offers) for c in team.calls.values())
            claim, seeming = team.claims.get(name), mind.intentions.of(name)
            is_at_work = seeming or (claim and mind.since(claim.tick) < _FOR_AN_ORDER_S)
            if is_helping or is_at_work or mind.shares.of(name) or name in mind.escorts:
                self._busy_at[name] = mind.tick
            gap_s = _AT_A_LOOSE_END_S * 2 ** min(self._ignored[name], 5)
            if mind.since(self._busy_at[name]) < gap_s or mind.call or not self._questions.may_ask:
                continue
            self._busy_at[name] = mind.tick
            if order := work_for(mind, name):
                self._ignored[name] += 1
                mind.shares.offer(name, order, mind.tick)
                mind.voice.say(*order)


class Follows(Manner):
    """Asks what to do, and waits. Left with no answer, it works on its own for a while."""

    def __init__(self, mind: Mind, questions: Questions) -> None:
        super().__init__(mind, questions)
        self._free_until = NEVER
        self._ignored = 0
        self._asked = 0
        """How often it has asked since it was last told anything."""
        self._is_asking = False

    def hear(self, speaker: str, messages: Sequence[cnl.Message]) -> None:
        mind = self._mind
        own = [each for each in messages if each.to in (None, mind.robot)]
        if any(isinstance(each, _ORDERS) for each in own):
            self._free_until, self._ignored, self._asked = NEVER, 0, 0
        elif len(own) == 1 and isinstance(own[0], cnl.Release | cnl.SplitUp):
            self._free_until = mind.after(mind.rules.duration_s)
        elif any(isinstance(each, cnl.Remaining | cnl.ProposeEnd) for each in own):
            self._free_until = mind.after(_ON_ITS_OWN_S)

    def approve(self, choice: Choice) -> Choice | None:
        mind, questions, aim = self._mind, self._questions, choice.aim
        is_own_idea = Rank.USUAL <= choice.rank < Rank.WAITING and aim != mind.choice.aim
        is_free = mind.tick < self._free_until or not (self._can_talk and mind.me.hearers)
        if (
            is_free
            or not is_own_idea
            or (mind.call and mind.call.number == getattr(aim, "number", 0))
        ):
            if self._is_asking and questions.is_waiting:
                questions.drop()
            self._is_asking = False
            return choice
        if self._asked >= _MOST_IGNORED and not questions.is_waiting:
            self._settle(choice, None, None)
            return choice
        if mind.tick >= self._opens_at and questions.may_ask:
            self._is_asking, self._asked = True, self._asked + 1
            said: list[cnl.Message] = [cnl.AskWork()]
            if isinstance(aim, Tackle):
                mind.news.recall(aim.number, mind.me.hearers)
                said = [cnl.AskPermission(aim.number)]
            questions.ask(None, said, _FOR_AN_ORDER_S, partial(self._settle, choice))
        return Choice(Rank.USUAL, 0, Rest())

    def _settle(self, choice: Choice, speaker: str | None, is_yes: bool | None) -> None:
        mind, aim = self._mind, choice.aim
        self._is_asking, self._asked = False, 0
        if not (speaker and isinstance(aim, Tackle)):
            self._free_until = mind.after(_ON_ITS_OWN_S * 2 ** min(self._ignored, 5))
            self._ignored += 1
        elif is_yes:
            self._take_on(aim, speaker)
        else:
            mind.shares[Part(number=aim.number)] = Share(speaker, mind.tick)


MANNERS: dict[str, type[Manner]] = {"asks": Asks, "leads": Leads, "follows": Follows}
