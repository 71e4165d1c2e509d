"""The paper's own task: eleven players who see little, in a much simplified soccer match."""

from random import Random

from teamcollab.cnl.commlang import SOCCER, Composition, compose
from teamcollab.experiments.papers.commlang.soccer import talking
from teamcollab.experiments.papers.commlang.soccer.footballer import Footballer
from teamcollab.experiments.papers.commlang.soccer.pitch import BALL, OURS, THEIRS, Pitch
from teamcollab.experiments.papers.commlang.tally import Measures, Talk, Tally
from teamcollab.world import stream

CYCLES = 3000
_CHARACTERS = 10
_HEARING_M = 50
_SAMPLE_CYCLES = 5


def play_match(talk: Talk, seed: str, cycles: int = CYCLES) -> Measures:
    pitch, tally = Pitch(stream(seed, "pitch")), Tally()
    players = [Footballer(index, stream(seed, "player", index)) for index in OURS]
    air = stream(seed, "air")
    for cycle in range(cycles):
        for player in players:
            player.look(pitch)
        if talk != "silent":
            _exchange(players, pitch, talk, air)
        if cycle % _SAMPLE_CYCLES == 0:
            for player in players:
                _compare(player, pitch, tally)
        for player in players:
            player.act(pitch)
        pitch.step()
    return tally.measures()


def _exchange(players: list[Footballer], pitch: Pitch, talk: Composition, air: Random) -> None:
    """All speak in every cycle. Each hears the one it attends to if in range, or else anyone."""
    heard = {}
    for player in players:
        here = pitch.places[player.index]
        near = [i for i in OURS if i != player.index and abs(pitch.places[i] - here) <= _HEARING_M]
        if near:
            chosen = talking.attends_to(player)
            heard[player] = chosen if chosen in near else air.choice(near)
    said = {
        index: SOCCER.encode(compose(talking.candidates(players[index]), _CHARACTERS, air, talk))
        for index in sorted(set(heard.values()))
    }
    for player, speaker in heard.items():
        for item in SOCCER.decode(said[speaker]):
            talking.take(player, speaker, item)


def _compare(player: Footballer, pitch: Pitch, tally: Tally) -> None:
    for things, indices in (("ball", [BALL]), ("teammates", OURS), ("opponents", THEIRS)):
        for index in indices:
            if index != player.index:
                error = abs(player.places[index] - pitch.places[index])
                tally.add(things, error, confident=player.is_confident(index))
