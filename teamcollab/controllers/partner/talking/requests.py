"""Taking orders and requests. Each gets one answer."""

from teamcollab import cnl
from teamcollab.controllers.partner.aims import Aim, Assist, Inspect, Join, Rank, Tackle, Visit
from teamcollab.controllers.partner.choosing.duties import is_due, is_of_use
from teamcollab.controllers.partner.doing.tackling import intention
from teamcollab.controllers.partner.knowing.naming import candidates
from teamcollab.controllers.partner.knowing.team import Call, prevails
from teamcollab.controllers.partner.mind import Mind, Wish
from teamcollab.controllers.partner.talking.status import status
from teamcollab.protocol.knowledge import NEVER
from teamcollab.protocol.scenario import CARRY

_ORDER_S = 120
_WAIT_S = 15
_AFTER_SETTING_DOWN_S = 30
_MOST_WISHES = 20
_ECHO_S = 3.5


class Requests:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._unanswered: list[tuple[Wish, bool]] = []

    def hear(self, speaker: str, message: cnl.Message, *, is_reply: bool) -> None:
        """`is_reply` says that the speaker is answering something that this robot asked."""
        mind, tick = self._mind, self._mind.tick
        is_mine = message.to == mind.robot or len(mind.team.mates) == 1
        room: int | None = getattr(message, "room", None)
        if room and room > len(mind.rules.map.rooms):
            if mind.voice.wants_answer(message):
                mind.voice.say(cnl.Refuse("unknown_room", to=speaker))
            return
        match message:
            case cnl.NeedHelp():
                call = Call(speaker, tick, message.object, count=message.count or 1)
                self._take_call(call, is_mine)
            case cnl.AskTogether():
                verb = next(iter(mind.things.own_verbs(message.object, speaker)), None)
                self._take_call(Call(speaker, tick, message.object, verb), is_mine)
            case cnl.NeedHelpTo():
                named = message.object, message.verb, message.what, room
                self._take_call(Call(speaker, tick, *named, count=message.count or 1), is_mine)
            case cnl.HelpCarry() if message.carrier in mind.team.mates:
                self._take_call(Call(message.carrier, tick, message.object, CARRY), is_mine)
            case cnl.HelpCarry() | cnl.Collect():
                self._take_wish(Wish(speaker, tick, CARRY, message.object), is_mine)
            case cnl.Do() | cnl.NeedSomeone():
                wish = Wish(speaker, tick, message.verb, message.object, message.what, room)
                self._take_wish(wish, is_mine)
            case cnl.Fetch():
                self._take_wish(Wish(speaker, tick, CARRY, None, message.what, room), is_mine)
            case cnl.AskKind():
                self._take_wish(Wish(speaker, tick, None, message.object), is_mine)
            case cnl.LeaveObject():
                mind.vetoed.add(message.object)
                mind.wishes = [wish for wish in mind.wishes if wish.number != message.object]
                if mind.call and mind.call.number == message.object:
                    mind.team.forget(message.object)
                mind.voice.say(cnl.Yes(to=speaker))
            case cnl.SenseRoom():
                self._search(speaker, message.room)
            case cnl.GoToRoom():
                self._obey(speaker, Visit(mind.rules.map.rooms[message.room - 1].centre))
            case cnl.GoToGoal():
                self._obey(speaker, Visit(mind.rules.centre_of(None)))
            case cnl.ComeHere() | cnl.FollowMe():
                self._come(speaker, isinstance(message, cnl.FollowMe))
            case cnl.Wait() if mind.me.carrying or not is_reply:
                mind.held_until = mind.after(_WAIT_S)
                mind.voice.say(*([] if is_reply else [cnl.Status("waiting", to=speaker)]))
            case cnl.Ready() | cnl.Hurry():
                mind.held_until = tick
            case cnl.Release() | cnl.RetractEnd() | cnl.SplitUp():
                mind.order, mind.held_until = None, tick
                mind.is_asked_to_finish &= not isinstance(message, cnl.RetractEnd)
                if not is_reply or isinstance(message, cnl.SplitUp):
                    mind.voice.say(cnl.Yes(to=speaker))
            case cnl.SetDown() | cnl.Leaving():
                self._set_down(speaker, is_mine, is_order=isinstance(message, cnl.SetDown))
            case cnl.Stuck():
                self._free(speaker)
            case cnl.WaitingFor() if message.robot == mind.robot or (is_mine and not message.robot):
                if not isinstance(mind.choice.aim, Assist):
                    self._come(speaker, follows=False)
            case cnl.MakeWay() if view := mind.team.in_view.get(speaker):
                mind.legs.step_aside(mind.me, view)
                mind.voice.say(cnl.GivingWay(to=speaker))

    def take_back(self, speaker: str, slip: cnl.Message) -> None:
        """Undo a request that was a slip of the tongue. A call or an order is simply replaced."""
        mind, number = self._mind, getattr(slip, "object", None)
        if isinstance(slip, cnl.LeaveObject):
            mind.vetoed.discard(slip.object)
        elif isinstance(slip, cnl.SenseRoom):
            mind.rooms_asked.discard(slip.room)
        elif isinstance(slip, cnl.Collect | cnl.Fetch | cnl.Do | cnl.NeedSomeone | cnl.AskKind):
            theirs = [wish for wish in mind.wishes if wish.asker == speaker]
            slips = [wish for wish in theirs if wish.number == number] if number else theirs[-1:]
            mind.wishes = [wish for wish in mind.wishes if wish not in slips]
            self._unanswered = [each for each in self._unanswered if each[0] not in slips]
            if number and number == mind.me.carrying:
                mind.to_set_down = number

    def settle(self) -> None:
        """Pin each wish on a thing, as soon as one that fits is known."""
        mind = self._mind
        for wish in [wish for wish in mind.wishes if wish.number is None]:
            if number := self._meant(wish):
                mind.wishes.remove(wish)
                self._take_wish(wish._replace(number=number), is_mine=True)

    def answer(self) -> None:
        """Once the robot has chosen what to do, it knows whether to say "now" or "later"."""
        mind = self._mind
        for wish, is_mine in self._unanswered:
            number = wish.number or 0
            if mind.choice.aim == Inspect(number):
                mind.voice.say(cnl.Status("sensing", number), unless_within_s=2)
            elif wish.verb and mind.choice.aim == Tackle(number, wish.verb):
                mind.voice.say(intention(number, wish.verb), unless_within_s=2)
            elif any(claim.number == number and claim.verb for claim in mind.team.rival_claims()):
                mind.voice.say(cnl.Refuse("taken", number, to=wish.asker))
            elif is_mine or mind.since(mind.team.put_off.get(wish.asker, NEVER)) > _ECHO_S:
                self._put_off(wish.asker, number)
        self._unanswered = []
        for call in mind.team.calls.values():
            if call.is_answered or call.caller == mind.robot or not is_due(mind, call):
                continue
            # Of several who are busy, one says so, and only once it is plain that none is free.
            turn_s = _ECHO_S + 0.6 * mind.rules.robot_names.index(mind.robot)
            if not call.is_to_me and mind.since(call.tick) < turn_s:
                continue
            call.is_answered = True
            is_awaited = not mind.is_manned(call) and self._is_cut_off_from(call.number)
            if not call.is_to_me and (call.offers or call.replied) and not is_awaited:
                continue
            if mind.choice.aim == Assist(call.caller, call.number):
                call.has_yes = True
                mind.voice.say(cnl.Yes(to=call.caller))
            elif is_of_use(mind, call):
                self._put_off(call.caller, call.number)
            elif call.is_to_me:
                mind.voice.say(cnl.Refuse("unspecified", call.number, to=call.caller))

    def _is_cut_off_from(self, number: int | None) -> bool:
        mind, things = self._mind, self._mind.things
        place, ways = things.resting.get(number or 0), things.ways_from(mind.here)
        door = things.blocking.get(number or 0)
        way = ways.to_door.get(door) if door else place and ways.to(place)
        return bool(way and way.barred_by)

    def _put_off(self, asker: str, number: int | None) -> None:
        mind = self._mind
        if self._is_cut_off_from(number):
            mind.voice.say(cnl.Refuse("unreachable", number, to=asker))
        else:
            mind.voice.say(cnl.Wait(to=asker), status(mind))

    def _take_call(self, call: Call, is_mine: bool) -> None:
        mind, things = self._mind, self._mind.things
        if call.number and self._refuse_number(call.caller, call.number, is_mine):
            return
        if call.number is None and call.caller in mind.team.in_view:
            view = mind.team.in_view[call.caller]
            near = candidates(things, call.verb, call.what, call.room, (view.x, view.y))
            near = near if call.what or call.room else []
            call.number = view.carrying or view.working or next(iter(near), None)
        if call.verb is None and call.number and things.effort(call.number, CARRY):
            call.verb = CARRY
        own = mind.call
        if (
            own
            and own.number == call.number
            and prevails(mind.robot, own.tick, call.caller, call.tick)
        ):
            # Each wants the other for the same thing, which is as good as a yes.
            own.offers[call.caller] = call.tick
            mind.voice.say(cnl.Yes(to=call.caller))
            return
        if (old := mind.team.calls.get(call.caller)) and old.number == call.number:
            call.offers = old.offers
        call.is_to_me = is_mine
        mind.team.calls[call.caller] = call
        mind.forgive(Assist(call.caller, call.number))
        mind.order, mind.held_until = None, mind.tick
        is_lost = is_mine and not (call.number or call.room or call.caller in mind.team.in_view)
        if is_lost and call.what and not candidates(things, None, call.what, None, None):
            mind.voice.say(cnl.AskWhere(call.what, to=call.caller))

    def _take_wish(self, wish: Wish, is_mine: bool) -> None:
        mind, things = self._mind, self._mind.things
        load = mind.me.carrying
        is_load = load and wish.verb == CARRY and wish.number in (None, load) and not wish.room
        if load and is_load and (wish.what is None or things.is_a(load, wish.what)):
            mind.voice.say(status(mind))
            return
        wish = wish._replace(number=wish.number or self._meant(wish))
        if wish.number and self._refuse_number(wish.asker, wish.number, is_mine):
            return
        if refusal := self._objection(wish):
            mind.voice.say(*(refusal if is_mine else ()))
            return
        is_looked_at = not things.could_tell(wish.number or 0, mind.robot)
        if wish.verb is None and wish.number in things.kinds and is_looked_at:
            self._tell_kind(wish.asker, wish.number or 0, is_mine)
            return
        others = [each for each in mind.wishes if each[2:] != wish[2:]]
        mind.wishes = [*others, wish][-_MOST_WISHES:]
        mind.vetoed.discard(wish.number or 0)
        if (claim := mind.team.claims.get(wish.asker)) and claim.number == (wish.number or 0):
            del mind.team.claims[wish.asker]
        mind.order, mind.held_until = None, mind.tick
        if wish.number in things.resting:
            mind.forgive(Tackle(wish.number or 0, wish.verb or ""))
            self._unanswered.append((wish, is_mine))
        elif room := wish.room or things.room_of(wish.number or 0) or things.room_told(wish.what):
            self._search(wish.asker, room)
        elif is_mine and wish.number:
            mind.voice.say(cnl.Refuse("unknown_object", wish.number, to=wish.asker))
        elif wish.what:
            mind.voice.say(cnl.AskWhere(wish.what, to=wish.asker))
        elif is_mine:
            mind.wishes.remove(wish)
            mind.voice.say(cnl.Refuse("unknown_object", to=wish.asker))

    def _meant(self, wish: Wish) -> int | None:
        mind = self._mind
        near = mind.team.place_of(wish.asker) or mind.here
        named = candidates(mind.things, wish.verb, wish.what, wish.room, near)
        able = [n for n in named if not self._objection(wish._replace(number=n))]
        return next(iter(able or named), None)

    def _objection(self, wish: Wish) -> list[cnl.Message]:
        """Why this robot will not do it: it is not able to, or it would cost the team."""
        mind, things, verb = self._mind, self._mind.things, wish.verb
        kind = things.kinds.get(wish.number or 0) or wish.what
        if verb is None or (kind is None and wish.number):
            return []
        rules = mind.rules
        sorts = [name for name in rules.kinds if kind is None or kind in rules.lineage(name)]
        if wish.number and kind:
            sorts = [kind, *things.doubts(wish.number)]
        sorts = [name for name in sorts if mind.robot in things.recipes.able.get((name, verb), ())]
        what = None if wish.number else wish.what
        if not sorts:
            return [cnl.Cannot(verb, wish.number, what, to=wish.asker)]
        is_harmful = all(
            rules.kinds[name].points < 0 or (things.wanted and not things.recipe(name).verbs)
            for name in sorts
        )
        if verb == CARRY and is_harmful and wish.number not in things.blocking:
            return [cnl.Refuse("unspecified", wish.number, to=wish.asker)]
        return []

    def _refuse_number(self, asker: str, number: int, is_mine: bool) -> bool:
        mind = self._mind
        state = mind.things.status.get(number)
        if number <= mind.rules.last_object and state not in ("collected", "gone"):
            return False
        if is_mine:
            reason: cnl.RefusalReason = "collected" if state == "collected" else "unknown_object"
            mind.voice.say(cnl.Refuse(reason, number, to=asker))
        return True

    def _tell_kind(self, asker: str, number: int, is_mine: bool) -> None:
        mind = self._mind
        if not mind.things.doubts(number) or is_mine:
            mind.voice.say(cnl.Found(mind.things.kinds[number], number, to=asker))

    def _set_down(self, asker: str, is_mine: bool, *, is_order: bool) -> None:
        mind, load = self._mind, self._mind.me.carrying
        effort = mind.things.effort(load or 0, CARRY)
        others = [name for name in mind.helpers() if name != asker]
        if load and (is_order or (effort and not mind.can(effort, others))):
            mind.to_set_down, mind.held_until = load, mind.tick
            mind.rest_from(Tackle(load, CARRY), _AFTER_SETTING_DOWN_S)
            mind.voice.say(cnl.Yes(to=asker))
        elif is_mine:
            mind.voice.say(cnl.EmptyHanded(to=asker) if is_order else cnl.Yes(to=asker))

    def _free(self, asker: str) -> None:
        """It may itself be what is in the way. Otherwise it clears the door, or comes to see."""
        mind, things = self._mind, self._mind.things
        view, place = mind.team.in_view.get(asker), mind.team.place_of(asker)
        if view and asker in mind.team.near(mind.here, 4 * mind.rules.robot_radius):
            mind.legs.step_aside(mind.me, view)
            mind.voice.say(cnl.GivingWay(to=asker))
            return
        is_known = place and mind.since(mind.team.places[asker][1]) < _WAIT_S
        near = candidates(things, None, None, None, place)[:1] if view and place else []
        for number in (n for n in near if n in things.blocking):
            if verbs := things.own_verbs(number, mind.robot):
                self._take_wish(Wish(asker, mind.tick, verbs[0], number), is_mine=True)
                return
        self._obey(asker, Join(asker, follows=False), cnl.OnMyWay(to=asker))
        mind.voice.say(*([] if is_known else [cnl.AskWhereabouts(to=asker)]))

    def _search(self, asker: str, room: int) -> None:
        mind = self._mind
        mind.survey.follow_lead(room)
        mind.order, mind.held_until = None, mind.tick
        if room in mind.survey.leads:
            mind.rooms_asked.add(room)
        mind.voice.say_one_of(cnl.Yes(to=asker), cnl.Status("sensing", room=room))

    def _come(self, asker: str, follows: bool) -> None:
        mind, aim = self._mind, self._mind.choice.aim
        view = mind.team.in_view.get(asker)
        effort = mind.things.effort(view.carrying or 0, CARRY) if view else None
        if isinstance(aim, Assist) and (aim.mate == asker or (view and view.carrying)):
            mind.voice.say(*([] if view and view.carrying else [cnl.Yes(to=asker)]))
        elif view and effort and mind.rules.shortfall(effort, asker, []):
            self._take_call(Call(asker, mind.tick, view.carrying, CARRY), is_mine=True)
        else:
            self._obey(asker, Join(asker, follows))

    def _obey(self, asker: str, aim: Aim, reply: cnl.Message | None = None) -> None:
        mind = self._mind
        mind.order, mind.held_until = (aim, mind.after(_ORDER_S)), mind.tick
        mind.forgive(aim)
        if not isinstance(aim, Join):
            mind.team.calls.pop(asker, None)
        if mind.choice.rank == Rank.LOAD:
            mind.voice.say(cnl.Wait(to=asker), status(mind))
        else:
            mind.voice.say_one_of(reply or cnl.Yes(to=asker), cnl.OnMyWay(to=asker))
