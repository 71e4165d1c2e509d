"""Keeping track of whose share is whose, from what is said and seen."""

from collections.abc import Sequence

from teamcollab import cnl
from teamcollab.controllers.partner.knowing.shares import Part, Share, part_in
from teamcollab.controllers.partner.knowing.team import Claim
from teamcollab.controllers.partner.knowing.trust import Promise
from teamcollab.controllers.partner.mind import Mind
from teamcollab.protocol.knowledge import NEVER

_ANSWER_S = 30
_UNHEARD_S = 45
"""How long a share is kept for a teammate who cannot be asked about it."""


class Sharing:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        mind.keeps_shares = True
        self.spoke_at = dict.fromkeys(mind.team.mates, NEVER)

    def hear(self, speaker: str, messages: Sequence[cnl.Message]) -> None:
        mind, shares = self._mind, self._mind.shares
        self.spoke_at[speaker] = mind.tick
        own = [Part(m.room) for m in messages if isinstance(m, cnl.Status) and m.room]
        is_split = any(isinstance(each, cnl.SplitUp | cnl.SenseRoom) for each in messages)
        if any(isinstance(each, cnl.SplitUp) for each in messages):
            # Another's split stands in place of any that this robot was about to propose.
            given = {each.to for each in messages if isinstance(each, cnl.SenseRoom)}
            for name in (n for n in mind.team.mates if given and n in (speaker, *given)):
                self._withdraw_offers(name)
        if own and is_split:
            self.release(speaker, [p for p in shares.of(speaker) if p.room and p not in own])
        elif own and not any(part in shares.of(speaker) for part in own):
            self._withdraw_offers(speaker)
        for part in own if is_split or len(own) > 1 else ():
            shares[part] = Share(speaker, mind.tick)
            mind.rooms_asked.discard(part.room or 0)
        for message in messages:
            self._hear(speaker, message)

    def _hear(self, speaker: str, message: cnl.Message) -> None:
        mind, shares = self._mind, self._mind.shares
        match message:
            case cnl.SenseRoom() | cnl.Collect() | cnl.Do() | cnl.TakeOver():
                shares.pop(part_in(message), None)
                if message.to in mind.team.mates and not isinstance(message, cnl.TakeOver):
                    shares.offer(message.to, [message], mind.tick)
            case cnl.Done() | cnl.RoomClear() if message.room:
                share = shares.pop(Part(message.room), None)
                if share and share.owner == speaker and share.is_lasting:
                    mind.trust.judge_promise(speaker, is_kept=True)
            case cnl.Whereabouts(room=int(room)) | cnl.Found(room=int(room)):
                if speaker not in mind.team.claims and mind.survey.is_fresh(room):
                    mind.intentions.note_in(speaker, room)
            case cnl.AskWork() | cnl.Status(activity="finished"):
                self.release(speaker, shares.of(speaker))
            case cnl.Yes() | cnl.OnMyWay() | cnl.No() | cnl.Refuse():
                self._hear_reply(speaker, message)

    def _hear_reply(self, speaker: str, reply: cnl.Message) -> None:
        mind = self._mind
        for part in mind.shares.of(speaker) if reply.to in (None, mind.robot) else ():
            share = mind.shares[part]
            is_overtaken = mind.call is not None and mind.call.tick > share.tick
            if share.is_accepted or is_overtaken or mind.since(share.tick) > _ANSWER_S:
                continue
            if isinstance(reply, cnl.Yes | cnl.OnMyWay):
                share.is_accepted, share.tick = True, mind.tick
            else:
                del mind.shares[part]

    def release(self, owner: str, parts: list[Part]) -> None:
        mind = self._mind
        for part in parts:
            mind.shares.pop(part, None)
        if self._part_of(mind.team.claims.get(owner)) in parts:
            del mind.team.claims[owner]

    def bring_up_to_date(self) -> None:
        """What a teammate has said that it is doing is its share, until it says otherwise."""
        mind, shares, claims = self._mind, self._mind.shares, self._mind.team.claims
        for part, share in list(shares.items()):
            if self._has_lapsed(part, share):
                del shares[part]
        standing = mind.team.rival_claims()
        for name in mind.team.mates:
            claim, promise = claims.get(name), mind.trust.promised.get(name)
            if promise and not promise.is_to_help and promise.number != (claim and claim.number):
                del mind.trust.promised[name]
            if not (claim and claim in standing and (claimed := self._part_of(claim))):
                continue
            held = shares.get(claimed)
            if held and held.owner == name:
                held.is_accepted, held.tick = True, max(held.tick, claim.tick)
            elif self._is_open(claimed):
                shares[claimed] = Share(name, claim.tick, is_lasting=False)
            if claimed.number and claimed in shares:
                mind.trust.promised.setdefault(name, Promise(claim.tick, claimed.number))

    def _has_lapsed(self, part: Part, share: Share) -> bool:
        mind, owner = self._mind, share.owner
        own, theirs = mind.team.claims.get(mind.robot), self._part_of(mind.team.claims.get(owner))
        if not self._is_open(part) or (
            own and self._part_of(own) == part and own.tick > share.tick
        ):
            return True
        if owner not in mind.me.hearers and mind.since(share.tick) > _UNHEARD_S:
            return True
        if not share.is_lasting:
            return theirs != part
        # The owner has gone on to another room: after this one, or instead of it.
        visited, seeming = mind.intentions.visited, mind.intentions.of(owner)
        is_inside = seeming and seeming.room and visited.get(seeming.room) == owner
        elsewhere = seeming if is_inside else theirs
        if not (part.room and elsewhere and elsewhere.room and elsewhere != part):
            return False
        is_theirs_too = elsewhere in mind.shares and mind.shares[elsewhere].is_lasting
        return visited.get(part.room) == owner or not (share.is_accepted or is_theirs_too)

    def _withdraw_offers(self, owner: str) -> None:
        shares = self._mind.shares
        self.release(owner, [part for part in shares.of(owner) if not shares[part].is_accepted])

    def _is_open(self, part: Part) -> bool:
        mind = self._mind
        return mind.survey.is_fresh(part.room) or part.number in mind.things.resting

    def _part_of(self, claim: Claim | None) -> Part | None:
        """A look at a thing is no share, and a job that can be done again and again is nobody's."""
        if claim is None or claim.verb is None:
            return Part(claim.room) if claim and claim.room else None
        things = self._mind.things
        again = things.recipes.upkeep.get(things.kinds.get(claim.number or 0, ""), ())
        return Part(number=claim.number) if claim.number and claim.verb not in again else None
