"""What may be said, how often, and who hears it."""

from collections import deque
from collections.abc import Iterator, Sequence
from math import dist, inf
from typing import NamedTuple

from teamcollab.cnl import CodecError, Message, kind_of
from teamcollab.cnl.commlang.symbolic import referent, referring_to
from teamcollab.protocol import TICKS_PER_SECOND, Event, Heard, Listening, Refused, Said
from teamcollab.protocol.codecs import codec_for
from teamcollab.protocol.words import Words
from teamcollab.world.bodies import Robot
from teamcollab.world.radio.references import References
from teamcollab.world.radio.speech import Interpretation, InterpretedSay, Reader
from teamcollab.world.setup.scenario import Scenario

Delivery = tuple[tuple[str, ...], Event]
"""An event and the robots that are told of it."""

_WORDINGS_KEPT = 256
_LATELY_S = 30


class Utterance(NamedTuple):
    """What the speaker's own radio makes of it. `air` is None where the text itself is sent."""

    text: str
    messages: tuple[Message, ...]
    typed: str
    air: str | None = None
    is_verbatim: bool = False


class Radio:
    def __init__(self, rules: Scenario, robots: Sequence[Robot], words: Words) -> None:
        self.has_failed = False
        self._words = words
        self.utterances = self.sentences = self.characters = 0
        self.waiting: dict[Robot, Utterance] = {}
        """Where one speaker is heard at a time, what will be sent as this turn ends."""
        self.references = References(rules.code, rules.robot_names) if rules.code else None
        self._rules = rules
        self._robots = {robot.name: robot for robot in robots}
        self.reader = Reader(rules)
        self.language = self.reader.language
        self._codec = codec_for(rules)
        radii = [rules.radio_of(robot.name) for robot in robots]
        self._radii = [inf if radius is None else radius for radius in radii]
        self._in_range = () if rules.codec == "silent" else robots
        self._recent: list[deque[int]] = [deque(maxlen=rules.utterances_per_second) for _ in robots]
        self._worded: dict[str, tuple[Interpretation, Utterance]] = {}
        self._sent: deque[Delivery] = deque()
        self._chosen: dict[str, str | None] = {}
        self._last_heard: dict[tuple[str, str], int] = {}

    def hearers(self, speaker: Robot) -> tuple[str, ...]:
        here, radius = speaker.position, 0 if self.has_failed else self._radii[speaker.index]
        names: tuple[str, ...] = ()
        for robot in self._in_range:
            if robot is not speaker and dist(robot.position, here) <= radius:
                names += (robot.name,)
        return names

    def lately(self, robot: str, tick: int) -> Iterator[Said | Heard]:
        """What a robot has said and heard in the last half minute, the last first."""
        for audience, event in reversed(self._sent):
            is_recent = event.tick >= tick - _LATELY_S * TICKS_PER_SECOND
            if is_recent and robot in audience and isinstance(event, Said | Heard):
                yield event

    def word(self, say: InterpretedSay, tick: int) -> Utterance | Refused:
        """The text as it would be sent, or why it would not be."""
        if self._rules.codec == "english":
            return self._plain(say, tick)
        typed, meaning = say.action.words, say.meaning
        if (known := self._worded.get(typed)) and known[0] is meaning:
            return known[1]
        worded = self._coded(typed, meaning, tick)
        if isinstance(worded, Utterance):
            if len(self._worded) == _WORDINGS_KEPT:
                self._worded.clear()
            self._worded[typed] = meaning, worded
        return worded

    def speak(self, speaker: Robot, utterance: Utterance, tick: int) -> list[Delivery] | Refused:
        """Send it now, or hold it for the end of the turn; unless the allowance is used up."""
        if self.has_failed or not self._radii[speaker.index]:
            cause = self._words.say(f"refusal.radio_{'failed' if self.has_failed else 'mute'}")
            return Refused(tick, "say", "radio_off", cause)
        if self.references:
            if number := self.references.unknown_to(speaker.name, utterance.messages):
                cause = self._words.say("refusal.unseen_object", object=number)
                return Refused(tick, "say", "unknown_object", cause, number)
            coded = self.references.say(speaker.name, utterance.messages)
            utterance = utterance._replace(air=self._codec.encode(coded))
        recent = self._recent[speaker.index]
        if self._rules.hearing == "one":
            if speaker not in self.waiting:
                self.waiting[speaker] = utterance
                return []
        elif len(recent) != recent.maxlen or tick - recent[0] >= TICKS_PER_SECOND:
            recent.append(tick)
            return self._send(speaker, utterance, self.hearers(speaker), tick)
        cause = self._words.say("refusal.too_fast", count=recent.maxlen)
        return Refused(tick, "say", "too_fast", cause)

    def end_turn(self, tick: int) -> list[Delivery]:
        """On a turn's last tick, send all that waits. Each robot hears at most one of it."""
        if (tick + 1) % self._rules.turn_ticks:
            return []
        waiting, self.waiting = self.waiting, {}
        speakers = {speaker.name for speaker in waiting}
        heard = {name: self._pick(robot, speakers, tick) for name, robot in self._robots.items()}
        deliveries = []
        for speaker, utterance in waiting.items():
            hearers = tuple(name for name in heard if heard[name] == speaker.name)
            deliveries += self._send(speaker, utterance, hearers, tick)
        return deliveries

    def check_choice(self, chosen: str | None, tick: int) -> Refused | None:
        if self._rules.codec == "silent":
            return Refused(tick, "listen", "radio_off", self._words.say("refusal.radio_off"))
        if self._rules.hearing == "all":
            return Refused(tick, "listen", "hears_all", self._words.say("refusal.hears_all"))
        if chosen is not None and chosen not in self._robots:
            cause = self._words.say("refusal.unknown_robot", robot=chosen)
            return Refused(tick, "listen", "unknown_robot", cause)
        return None

    def listen(self, robot: Robot, chosen: str | None, tick: int) -> Listening | Refused:
        if refusal := self.check_choice(chosen, tick):
            return refusal
        if chosen == robot.name:
            return Refused(tick, "listen", "unknown_robot", self._words.say("refusal.own_robot"))
        self._chosen[robot.name] = chosen
        return Listening(tick, chosen)

    def _pick(self, listener: Robot, speakers: set[str], tick: int) -> str | None:
        """The chosen robot while it is in range; otherwise the speaker unheard for longest."""
        near, chosen = self.hearers(listener), self._chosen.get(listener.name)
        picked = min(
            (
                name
                for name in ([chosen] if chosen and chosen in near else near)
                if name in speakers
            ),
            key=lambda name: self._last_heard.get((listener.name, name), -1),
            default=None,
        )
        if picked:
            self._last_heard[listener.name, picked] = tick
        return picked

    def _plain(self, say: InterpretedSay, tick: int) -> Utterance | Refused:
        limit, is_free = self._rules.utterance_characters, self._rules.chat == "free"
        typed, meaning = say.action.words, say.meaning
        is_verbatim = is_free or say.action.verbatim
        if len(typed if is_verbatim else say.action.text) > limit or len(meaning.english) > limit:
            return Refused(
                tick, "say", "too_long", self._words.say("refusal.too_long", limit=limit)
            )
        if meaning.messages:
            return Utterance(meaning.english, meaning.messages, typed, None, is_verbatim)
        if is_verbatim and not typed.isspace():
            return Utterance(typed, (), typed, None, is_verbatim)
        return meaning.refusal(tick, self._words)

    def _coded(self, typed: str, meaning: Interpretation, tick: int) -> Utterance | Refused:
        if self._rules.codec == "silent":
            return Refused(tick, "say", "radio_off", self._words.say("refusal.radio_off"))
        if not (messages := meaning.messages):
            return meaning.refusal(tick, self._words)
        codec, limit = self._codec, self._rules.utterance_characters
        try:
            air = codec.encode(messages)
        except CodecError as error:
            return Refused(tick, "say", "no_code", self._why_no_code(messages, error))
        if len(air) > limit:
            key = "refusal.codes_too_long" if len(messages) > 1 else "refusal.code_too_long"
            cause = self._words.say(key, length=len(air), limit=limit)
            return Refused(tick, "say", "too_long", cause)
        # The code may be coarser than the sentence was. A learned one gets its symbols later.
        messages = tuple(map(referring_to, map(referent, messages), codec.decode(air)))
        return Utterance(self.language.encode(messages), messages, typed, air)

    def _why_no_code(self, messages: tuple[Message, ...], error: CodecError) -> str:
        for message in messages:
            if kind_of(message).needs == "kinds":
                return self._words.say("refusal.no_code", sentence=self.language.render(message))
        return self._words.say("refusal.beyond_code", cause=self._words.terms.apply(str(error)))

    def _send(
        self, speaker: Robot, utterance: Utterance, hearers: tuple[str, ...], tick: int
    ) -> list[Delivery]:
        text, messages, typed, air, is_verbatim = utterance
        self.utterances += 1
        self.sentences += len(messages) or 1
        self.characters += len(air or text)
        said = Said(tick, text, messages, hearers, air, typed=typed)
        deliveries: list[Delivery] = [((speaker.name,), said)]
        if self.references and air:
            coded = self._codec.decode(air)
            audiences: dict[tuple[Message, ...], tuple[str, ...]] = {}
            for name in hearers:
                if taken := self.references.hear(name, coded, messages):
                    audiences[taken] = (*audiences.get(taken, ()), name)
            for taken, names in audiences.items():
                english = self.language.encode(taken)
                deliveries.append((names, Heard(tick, speaker.name, english, taken, air)))
        elif hearers:
            words = typed if is_verbatim else None
            heard = Heard(tick, speaker.name, text, messages, air, typed=words)
            deliveries.append((hearers, heard))
        self._sent += deliveries
        while self._sent[0][1].tick < tick - _LATELY_S * TICKS_PER_SECOND:
            self._sent.popleft()
        return deliveries
