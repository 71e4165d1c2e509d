"""Jobs that a robot does standing by a thing: alone, faster together or only together."""

from teamcollab.protocol import Refused, Work, Worked, to_ticks
from teamcollab.world.bodies import JobInHand, Robot
from teamcollab.world.mechanics.demands import thing_at_hand, unmet_demand
from teamcollab.world.task import Task, ask


class Working:
    def __init__(self, task: Task) -> None:
        self._task = task
        self._stage = task.world
        self._rules = task.world.scenario
        self._advanced: dict[JobInHand, int] = {}

    def begin(self, robot: Robot, action: Work) -> Refused | None:
        stage = self._stage
        thing = thing_at_hand(stage, robot, "work", action.object)
        if isinstance(thing, Refused):
            return thing
        jobs = self._rules.kinds[thing.kind].actions if thing.kind else {}
        verb = action.verb or self._rules.usual_job(robot.name, thing.kind)
        if verb is None:
            return stage.refusal("work", "impossible", "nothing_to_do", object=thing.number)
        if refusal := unmet_demand(self._task, robot, "work", thing, verb, jobs.get(verb)):
            return refusal
        job = JobInHand(thing, thing.kind or "", verb)
        if robot.job != job:
            self.break_off(robot)
            stage.ground.stop(robot)
            robot.job, robot.handling = job, "working"
        return None

    def break_off(self, robot: Robot) -> None:
        """What has been done so far is kept, for whoever goes on with it."""
        if robot.job:
            self._end(robot, robot.job, self._stage.helpers(robot), done=False)

    def advance(self, robot: Robot, in_hand: JobInHand) -> None:
        """A tick of work. Two robots at one job are a doer and a helper, not two doers."""
        stage, (thing, kind, verb) = self._stage, in_hand
        job, helpers = self._rules.kinds[kind].actions[verb], stage.helpers(robot)
        is_same = thing.status == "resting" and thing.kind == kind
        if not is_same or self._rules.shortfall(job, robot.name, [each.name for each in helpers]):
            self._end(robot, in_hand, helpers, done=False)
            return
        if self._advanced.get(in_hand) == stage.tick:
            return
        self._advanced[in_hand] = stage.tick
        seconds = job.together_s if helpers and job.together_s is not None else job.seconds
        thing.progress[verb] = thing.progress.get(verb, 0) + 1 / max(to_ticks(seconds), 1)
        if thing.progress[verb] < 1 - 1e-9:
            return
        others = [r for r in stage.robots if r is not robot and (r in helpers or r.job == in_hand)]
        for other in others:
            if other.job == in_hand:
                other.job = other.handling = None
        self._end(robot, in_hand, others, done=True)
        if job.becomes:
            stage.change(thing, job.becomes)
        else:
            stage.remove(thing, by=robot)
        stage.occasions.append(("worked_on", robot, thing, kind))
        ask(self._task.worked, robot, thing, kind, verb)

    def _end(self, robot: Robot, job: JobInHand, helpers: list[Robot], *, done: bool) -> None:
        robot.job = None
        if robot.handling == "working":
            robot.handling = None
        names = tuple(helper.name for helper in helpers)
        event = Worked(self._stage.tick, robot.name, job.thing.number, job.verb, done, names)
        self._stage.out.append(((robot.name, *names), event))
