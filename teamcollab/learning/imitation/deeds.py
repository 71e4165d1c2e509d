"""Which of an interface's actions a recorded deed or utterance was."""

from collections.abc import Iterator

from teamcollab import cnl
from teamcollab.learning.encoding.commands import Commands
from teamcollab.learning.features import Features
from teamcollab.learning.imitation.steps import Cause, Step
from teamcollab.protocol import Action, Finish, PickUp, Say, Work
from teamcollab.protocol.codecs import language_for
from teamcollab.world.radio.speech import Input, InterpretedSay

_OF_A_READING = (cnl.Reading, cnl.Claim, cnl.Belief)
_OF_A_FIND = (cnl.Found, cnl.Blocked, cnl.ObjectIn, cnl.Location)
# Where an utterance's sentences fail in different ways, the one that came nearest is counted.
_NEAREST_FIRST: tuple[Cause, ...] = ("other_object", "not_possible", "no_such_action")


class Deeds:
    def __init__(self, features: Features, commands: Commands) -> None:
        self._commands = commands
        self._language = language_for(features.rules)
        at = {name: index for index, name in enumerate(commands.names)}
        self._sentences = {
            at[f"say{number}"]: sentence
            for number, sentence in enumerate(features.sentences)
            if f"say{number}" in at
        }
        self._reports: dict[int, tuple[type, ...]] = {}
        has_finds = "report_reading" in at or "sense" not in at
        if "report" in at:
            self._reports[at["report"]] = _OF_A_FIND if has_finds else _OF_A_READING
        if "report_reading" in at:
            self._reports[at["report_reading"]] = _OF_A_READING

    def match(self, deed: Input, step: Step) -> tuple[int | Cause, str]:
        """The action or why there is none, with a name for the counts that quotes nobody.

        The commands must still stand as they did at the step's start.
        """
        action = deed.action if isinstance(deed, InterpretedSay) else deed
        commands, name = self._commands, _name_of(deed)
        offered = {n: commands.sends(n) for n in commands.deeds if step.mask[n]}
        if same := [n for n, sent in offered.items() if _is_same(sent, action)]:
            return next((n for n in same if commands.names[n] == step.choice), same[0]), name
        if isinstance(deed, InterpretedSay):
            found = [
                (match, f"say {message.kind}")
                for message in deed.meaning.messages
                for match in self._readings(message, offered)
            ]
            return min(found, key=_nearness, default=("no_meaning", name))
        alike = [n for n in commands.deeds if _is_called(commands.names[n], name)]
        if not alike:
            return "no_such_action", name
        is_offered = isinstance(deed, PickUp | Work) and any(n in offered for n in alike)
        return "other_object" if is_offered else "not_possible", name

    def _readings(
        self, message: cnl.Message, offered: dict[int, Action | None]
    ) -> Iterator[int | Cause]:
        """Each action that says this, or why it did not say it then."""
        number = getattr(message, "object", None)
        for index, sentence in self._sentences.items():
            if not sentence.matches(message):
                continue
            if isinstance(say := offered.get(index), Say):
                topic = getattr(self._language.parse_strictly(say.text), "object", None)
                yield index if topic is None or number in (None, topic) else "other_object"
            else:
                yield "not_possible"
        for index, kinds in self._reports.items():
            if isinstance(message, kinds) and getattr(message, "source", None) is None:
                if index in offered:
                    is_news = number is None or number in self._commands.news_for(index)
                    yield index if is_news else "other_object"
                else:
                    yield "not_possible"
        yield "no_such_action"


def _nearness(found: tuple[int | Cause, str]) -> int:
    return -1 if isinstance(found[0], int) else _NEAREST_FIRST.index(found[0])


def _name_of(deed: Input) -> str:
    if isinstance(deed, InterpretedSay):
        messages = deed.meaning.messages
        return f"say {messages[0].kind}" if messages else "say"
    if isinstance(deed, Work):
        return f"do_{(deed.verb or '').replace(' ', '_')}"
    return "vote" if isinstance(deed, Finish) else deed.type


def _is_called(action: str, name: str) -> bool:
    return action == name or (name == "do_" and action.startswith(name))


def _is_same(sent: Action | None, action: Action) -> bool:
    if isinstance(sent, Say) and isinstance(action, Say):
        return sent.text == action.text
    if isinstance(sent, Work) and isinstance(action, Work):
        return sent.object == action.object and action.verb in (None, sent.verb)
    return sent == action
