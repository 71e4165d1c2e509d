"""A scenario's language and codec. The world and the controllers build the same ones."""

from collections.abc import Sequence
from functools import lru_cache
from weakref import finalize

from teamcollab.cnl import PLAIN, CodecError, Language, Message, Vocabulary
from teamcollab.cnl.codec import Codec, English
from teamcollab.cnl.commlang import MissionCodec
from teamcollab.cnl.commlang.symbolic import SymbolicCodec
from teamcollab.protocol.scenario import DEFAULT_TASK, Rules
from teamcollab.protocol.words import LABELS, Words

_PACKED = {
    "commlang": lru_cache(maxsize=16)(MissionCodec),
    "learned": lru_cache(maxsize=16)(SymbolicCodec),
}
# By identity: a study's sessions have rules so alike that telling them apart by value is slow.
_LANGUAGES: dict[int, Language] = {}


def codec_for(rules: Rules) -> Codec:
    if packed := _PACKED.get(rules.codec):
        return packed(
            robots=rules.robot_names,
            objects=rules.last_object,
            rooms=len(rules.map.rooms),
            width=rules.map.width,
            height=rules.map.height,
        )
    return English(language_for(rules))


def fits_radio(rules: Rules, messages: Sequence[Message]) -> bool:
    """Whether the scenario's radio can carry these as one utterance."""
    try:
        text = codec_for(rules).encode(messages) if messages else ""
    except CodecError:
        return False
    return len(text) <= rules.utterance_characters


def language_for(rules: Rules) -> Language:
    """The sentences that can be said in a scenario, in its own words."""
    if (language := _LANGUAGES.get(id(rules))) is None:
        language = _LANGUAGES[id(rules)] = _language(_vocabulary(rules))
        finalize(rules, _LANGUAGES.pop, id(rules), None)
    return language


@lru_cache(maxsize=16)
def _language(vocabulary: Vocabulary) -> Language:
    return PLAIN if vocabulary == PLAIN.vocabulary else Language(vocabulary)


def _vocabulary(rules: Rules) -> Vocabulary:
    # A thing that looks like a victim may turn out to be any sort of victim.
    uses = dict.fromkeys(
        (wider, verb)
        for name, kind in rules.kinds.items()
        for wider in rules.lineage(name)
        for verb in kind.efforts
    )
    groups = ((key.partition("."), text) for key, text in rules.words.items())
    return Vocabulary(
        terms=tuple(Words(rules.words).terms.own.items()),
        rooms=tuple(room.name for room in rules.map.rooms),
        kinds=tuple(rules.kinds),
        verbs=tuple(verb for _, verb in uses),
        uses=tuple(uses),
        colours=tuple((name, kind.colour) for name, kind in rules.kinds.items()),
        robots=tuple((robot, each.name) for robot, each in rules.profiles.items() if each.name),
        goal=rules.goal,
        sensing=rules.task == DEFAULT_TASK,
        labels=tuple((key, text) for (group, _, key), text in groups if group == LABELS),
        packed=bool(rules.kinds) and rules.codec in _PACKED,
    )
