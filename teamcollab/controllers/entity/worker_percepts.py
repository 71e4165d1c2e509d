"""What an entity perceives on any task but `hazards`: the scenario's terms, and its things."""

from teamcollab.controllers.entity.names import atom
from teamcollab.controllers.entity.percepts import SHARED, Rows, registrar
from teamcollab.controllers.entity.worker import Worker
from teamcollab.eis import Perceiver
from teamcollab.protocol import TICKS_PER_SECOND, Rules
from teamcollab.protocol.scenario import Effort

WORKER_PERCEIVERS: list[Perceiver[Worker]] = [*SHARED]
_perceiver = registrar(WORKER_PERCEIVERS)


def _efforts(rules: Rules) -> list[tuple[str, str, Effort]]:
    kinds = rules.kinds.items()
    return [(atom(v), atom(name), each) for name, kind in kinds for v, each in kind.efforts.items()]


@_perceiver
def _sort_of(worker: Worker) -> Rows:
    rules = worker.scenario
    return [(atom(kind), atom(wider)) for kind in rules.kinds for wider in rules.lineage(kind)]


@_perceiver
def _worth(worker: Worker) -> Rows:
    return [(atom(name), kind.points) for name, kind in worker.scenario.kinds.items()]


@_perceiver
def _job(worker: Worker) -> Rows:
    return [
        (atom(verb), atom(name), atom(job.becomes or "none"), job.points)
        for name, kind in worker.scenario.kinds.items()
        for verb, job in kind.actions.items()
    ]


@_perceiver
def _goes_to(worker: Worker) -> Rows:
    rules = worker.scenario
    return [(atom(n), *rules.centre_of(k.goes_to)) for n, k in rules.kinds.items() if k.carry]


@_perceiver
def _able(worker: Worker) -> Rows:
    rules = worker.scenario
    return [(r.lower(), verb, kind) for verb, kind, e in _efforts(rules) for r in rules.able(e)]


@_perceiver
def _able_alone(worker: Worker) -> Rows:
    rules = worker.scenario
    return [
        (robot.lower(), verb, kind)
        for verb, kind, effort in _efforts(rules)
        for robot in rules.robot_names
        if not rules.shortfall(effort, robot, ())
    ]


@_perceiver
def _ability(worker: Worker) -> Rows:
    profiles = worker.scenario.profiles.items()
    return [(robot.lower(), atom(word)) for robot, each in profiles for word in each.abilities]


@_perceiver
def _room_name(worker: Worker) -> Rows:
    rooms = enumerate(worker.scenario.map.rooms, 1)
    return [(number, atom(room.name)) for number, room in rooms if room.name]


@_perceiver
def _unexplored(worker: Worker) -> Rows:
    return [(room,) for room in sorted({p.room for p in worker.mind.survey.unseen if p.room})]


@_perceiver
def _door(worker: Worker) -> Rows:
    is_open = worker.knowledge.open_doors
    return [
        (atom(door.name), *door.centre, "open" if is_open[door.name] else "closed")
        for door in worker.scenario.map.doors
    ]


@_perceiver
def _leads_to(worker: Worker) -> Rows:
    plan = worker.scenario.map
    rooms = list(enumerate(plan.rooms, 1))
    return [(atom(door.name), n) for door in plan.doors for n, room in rooms if door.leads_to(room)]


@_perceiver
def _blocks(worker: Worker) -> Rows:
    return [(number, atom(door)) for number, door in worker.knowledge.blocking.items()]


@_perceiver
def _reachable(worker: Worker) -> Rows:
    return [(number,) for number in worker.knowledge.resting if not worker.guided.bar_to(number)]


@_perceiver
def _kind(worker: Worker) -> Rows:
    return [(number, atom(kind)) for number, kind in worker.knowledge.kinds.items()]


@_perceiver
def _gone(worker: Worker) -> Rows:
    return [(number,) for number, status in worker.knowledge.status.items() if status == "gone"]


@_perceiver
def _deadline(worker: Worker) -> Rows:
    known = worker.knowledge
    return [
        (number, seen.expires / TICKS_PER_SECOND)
        for number, seen in known.seen.items()
        if seen.expires and known.status.get(number) in ("resting", "carried")
    ]


@_perceiver
def _working(worker: Worker) -> Rows:
    return [(view.name.lower(), view.working) for view in worker.state.robots if view.working]


@_perceiver
def _progress(worker: Worker) -> Rows:
    share = worker.state.me.progress
    return [] if share is None else [(share,)]


@_perceiver
def _claimed(worker: Worker) -> Rows:
    team = worker.mind.team
    standing = team.rival_claims()
    return [
        (claim.number, name.lower())
        for name, claim in team.claims.items()
        if claim.number and claim.verb and name in team.mates and claim in standing
    ]


@_perceiver
def _order(worker: Worker) -> Rows:
    wanted = worker.knowledge.wanted
    return [] if wanted is None else [(tuple(map(atom, wanted)),)]


@_perceiver
def _score(worker: Worker) -> Rows:
    return [(atom(name), value) for name, value in worker.knowledge.measures.items()]


@_perceiver
def _radio_failed(worker: Worker) -> Rows:
    return [] if worker.knowledge.has_radio else [()]
