"""The checks that every shipped controller passes, for users to run on theirs."""

from teamcollab.controllers import Controller, Registry
from teamcollab.protocol import ObjectSeen, Refused, Seat
from teamcollab.session import Session
from teamcollab.world import load_scenario

_NAME = "candidate"
_SMALL = {"robots": 3, "objects": 6, "duration_s": 45}
_CASES: dict[str, dict[str, object]] = {
    "alone": {"robots": 1},
    "with a limited view": {"view_radius": 3},
    "with unlimited radio and free chat": {"communication_radius": None, "chat": "free"},
    "with a tight limit on speech": {"utterance_characters": 100, "utterances_per_second": 2},
    "on a narrow radio": {"codec": "commlang", "hearing": "one", "utterance_characters": 10},
}
_HAND_OVER_TICK = 300


def check_controller(controller: type[Controller]) -> None:
    """Raise AssertionError, with the cause, unless a controller is fit to take any seat.

    It must raise nothing in a range of scenarios, say only what the radio carries, play the same
    way twice on one seed, be able to take a robot over in the middle of a session, and not give
    up just because no object is in sight.
    """
    registry = Registry()
    registry.add(_NAME, controller)
    usual, again = (_play(registry, "in a small team", {}) for _ in range(2))
    if usual.result().state_hash != again.result().state_hash:
        raise AssertionError(
            "one seed gave two different sessions; take random numbers from self.rng alone, "
            "and keep no state outside the controller"
        )
    for case, settings in _CASES.items():
        if _gave_up(session := _play(registry, case, settings), usual):
            raise AssertionError(
                f"{case}, it voted to finish after {session.result().elapsed_s:g} s, before it "
                "had seen any object; it must go and look into the rooms"
            )
    _play(registry, "after a hand-over", {}, first_holder="tempdiv")


def _gave_up(session: Session, usual: Session) -> bool:
    """One that never works, or that searches for a while in vain, has not given up."""
    result, normal = session.result(), usual.result()
    has_seen = any(isinstance(event, ObjectSeen) for log in session.logs.values() for event in log)
    is_early = result.ended_by == "vote" and result.elapsed_s < normal.elapsed_s / 3
    return is_early and not has_seen


def _play(
    registry: Registry, case: str, settings: dict[str, object], first_holder: str = _NAME
) -> Session:
    scenario = load_scenario("paper", _SMALL | settings)
    seats = [Seat(controller=first_holder)] * scenario.robots
    session = Session(scenario, "conformance", seats, registry=registry)
    while not session.finished:
        if session.tick == _HAND_OVER_TICK and first_holder != _NAME:
            session.hand_over("A", Seat(controller=_NAME))
        session.step()
        if session.errors:
            error = session.errors[0]
            raise AssertionError(f"{case}, robot {error.robot} raised {error.message}")
    for log in session.logs.values():
        for event in log:
            if isinstance(event, Refused) and event.code == "not_understood":
                raise AssertionError(f"{case}, it said something outside the controlled language")
    return session
