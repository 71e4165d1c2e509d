"""The paper's section 3: the predicates and weights of its Table 5, and what a hearer does."""

from collections.abc import Iterator

from teamcollab.cnl.commlang import SOCCER, Candidate, Item
from teamcollab.cnl.commlang.data_types import BASE
from teamcollab.experiments.papers.commlang.soccer.footballer import INTENTION_CYCLES, Footballer
from teamcollab.experiments.papers.commlang.soccer.pitch import BALL, OURS

_WEIGHTS = {
    "our_position": 0.5,
    "ball_position": 0.5,
    "ball_velocity": 0.3,
    "we_have_ball": 0.2,
    "opponent_has_ball": 0.2,
    "pass_to_player": 1.1,
    "pass_to_point": 0.8,
    "want_pass": 1.0,
    "opponent_position": 0.4,
    "teammate_position": 0.4,
}
_STAPLES = ("our_position", "ball_position")
_SIZES = {row.type: row.size for row in SOCCER.rows}
_MEANT_FOR_US_M = 4
# The paper's code gives a bin's lower edge. The best guess is its middle, half a bin further on.
_HALF_A_PLACE, _HALF_A_VELOCITY = (53 + 34j) / BASE, (2.7 + 2.7j) / BASE


def candidates(player: Footballer) -> list[Candidate[Item]]:
    return [
        Candidate(item, _SIZES[item.type], _WEIGHTS[item.type], item.type in _STAPLES)
        for item in _applicable(player)
    ]


def attends_to(player: Footballer) -> int | None:
    """The teammate who has the ball, if one is thought to."""
    return player.owner if player.is_recent(player.owned_at) else None


def take(player: Footballer, speaker: int, item: Item) -> None:
    """Believe only what is newer than our own knowledge, and act on intentions."""
    values, cycle = item.values, player.cycle
    seen_at = cycle - values.get("cycles", 0)
    place = complex(values.get("x", 0), values.get("y", 0)) + _HALF_A_PLACE
    is_theirs = item.type.startswith("opponent")
    named = values.get("player", 0) - 1 + len(OURS) * is_theirs
    match item.type:
        case "our_position" | "ball_position" | "teammate_position" | "opponent_position":
            index = {"our_position": speaker, "ball_position": BALL}.get(item.type, named)
            if index != player.index and seen_at > player.seen_at[index]:
                player.places[index], player.seen_at[index] = place, seen_at
        case "ball_velocity" if seen_at > player.velocity_seen_at:
            player.ball_velocity = complex(values["dx"], values["dy"]) + _HALF_A_VELOCITY
            player.velocity_seen_at = seen_at
        case "we_have_ball" | "opponent_has_ball" if not player.is_recent(player.owned_at):
            player.owner, player.owned_at = named, cycle
        case "pass_to_player" if named == player.index:
            player.passed_to_at = cycle
        case "pass_to_point" if abs(place - player.here) < _MEANT_FOR_US_M:
            player.passed_to_at = cycle
        case "want_pass":
            player.wanted_by = cycle, speaker


def _applicable(player: Footballer) -> Iterator[Item]:
    def at(index: int) -> dict[str, float]:
        return {"x": player.places[index].real, "y": player.places[index].imag}

    def dated(index: int) -> dict[str, float]:
        return at(index) | {"cycles": player.cycle - player.seen_at[index]}

    yield Item("our_position", at(player.index))
    if player.is_confident(BALL):
        yield Item("ball_position", dated(BALL))
        if player.owner is not None and player.is_recent(player.owned_at):
            kind = "we_have_ball" if player.owner in OURS else "opponent_has_ball"
            yield Item(kind, {"player": _shirt(player.owner)})
    if player.is_recent(player.velocity_seen_at):
        velocity, age = player.ball_velocity, player.cycle - player.velocity_seen_at
        yield Item("ball_velocity", {"dx": velocity.real, "dy": velocity.imag, "cycles": age})
    passed_at, receiver = player.last_pass
    if player.cycle - passed_at <= INTENTION_CYCLES:
        yield Item("pass_to_player", {"player": _shirt(receiver)})
        yield Item("pass_to_point", at(receiver))
    if player.owner != player.index and player.has_a_shot():
        yield Item("want_pass", {})
    for index in range(BALL):
        if player.is_confident(index):
            kind = "teammate_position" if index in OURS else "opponent_position"
            yield Item(kind, dated(index) | {"player": _shirt(index)})


def _shirt(index: int) -> int:
    return index % len(OURS) + 1
