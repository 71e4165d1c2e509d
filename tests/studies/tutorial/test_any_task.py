"""The tutorial that is made from a scenario: what it teaches, and that nobody is stuck in it."""

import json
import re
from random import Random

import pytest

from teamcollab.protocol import Drive, Finish, GoTo, InputError, PickUp, PutDown, Say, Work
from teamcollab.world import World, load_scenario
from tests.studies.tutorial.newcomer import Newcomer, courses_of
from tests.tasks.installing import fires_installed

DRAWING = """\
###########
#aaa#bbb#c#
#aaa#bbb#c#
##+###+##+#
#.........#
#XXX...YYY#
#XXX...YYY#
###########
"""
HALL = {
    "task": "delivery",
    "map": {
        "drawing": DRAWING,
        "cell": 2,
        "legend": {
            "a": "attic",
            "b": "ward",
            "c": {},
            "X": {"zone": "yard"},
            "Y": {"zone": "dump"},
        },
    },
}
ROLES = HALL | {
    "profiles": {
        "A": {"name": "Medic", "speed": 0.2, "sight": 1.5},
        "B": {"name": "Porter", "strength": 2},
        "C": {"name": "Engineer", "radio": 0},
    },
    "kinds": {
        "casualty": {
            "shape": "person",
            "deadline_s": 20,
            "actions": {"treat": {"by": "medic", "seconds": 200, "becomes": "patient"}},
        },
        "patient": {"shape": "person", "points": 5, "goes_to": "ward", "carry": {"weight": 2}},
        "rubble": {"actions": {"dig out": {"by": "engineer", "helped_by": "porter"}}},
        "drum": {"points": 1, "goes_to": "dump", "carry": {"by": "porter", "robots": 2}},
    },
    "things": ["casualty", "drum", {"kind": "rubble", "blocks": "attic"}],
}
VERBS = ("mend", "oil", "paint", "polish", "tag")
STUDIES = {
    "rescue": {"scenario": "rescue"},
    "rescue as B": {"scenario": "rescue", "seats": ["idle", "human"]},
    **{name: {"scenario": f"rescue-{name}"} for name in ("complementary", "opportunistic")},
    "required": {"scenario": "rescue-required"},
    "no radio": {"scenario": "rescue-required", "set": {"codec": "silent"}},
    "alone": {"scenario": "blocks", "seats": ["human"]},
    "blocks": {"scenario": "blocks"},
    "heavy blocks": {
        "scenario": "blocks",
        "set": {"kinds.block.carry": {"robots": 2}, "out_of_order": "returned"},
    },
    "fires": {"scenario": "fires"},
    "roles": {"scenario": ROLES, "seats": ["human"] * 3},
    "many jobs": {
        "scenario": HALL
        | {
            "kinds": {"pump": {"actions": {verb: {"points": 1} for verb in VERBS}}},
            "things": ["pump"],
        }
    },
}
LESSONS = {
    "rescue": ["move look talk work:clear carry lift_together ask help vote"],
    "rescue as B": ["move look talk work:clear carry lift_together ask help vote"],
    "complementary": ["move look talk carry ask vote"],
    "opportunistic": ["move look talk work:clear carry lift_together help vote"],
    "required": ["move look talk work:clear carry lift_together help vote"],
    "no radio": ["move look work:clear carry lift_together help vote"],
    "alone": ["move look carry order vote"],
    "blocks": ["move look talk carry order vote"],
    "heavy blocks": ["move look talk carry order lift_together help vote"],
    "fires": ["move look talk work:refill work:douse lift_together help vote"],
    "roles": ["move look talk work:treat carry lift_together ask help", "work:dig out vote"],
    "many jobs": ["move look talk work:mend work:oil work:paint", "work:polish work:tag vote"],
}


class Reader(Newcomer):
    def obey(self):
        """Do what the hint says, and nothing that it does not."""
        text, floor = self.hint(), self.session.scenario
        numbers = re.findall(r"(?<!room) (\d+)\b", text)
        number = int(numbers[0]) if numbers else 0
        button = found[1] if (found := re.search(r"Press (.*)\.", text)) else ""
        if "few steps" in text:
            self.do(GoTo(-3, -2))
        elif typed := re.match('Type "(.*)"', text):
            self.do(Say(typed[1]))
        elif "message box" in text:
            self.do(Say(self.own_words(text, number)))
        elif "Go right up" in text:
            self.do(GoTo(*self.session.world.things[number - 1].position, around_robots=True))
        elif into := re.search(r"into (?:the )?([\w ]+)", text):
            self.do(GoTo(*floor.centre_of(into[1] if into[1] in floor.map.places else None)))
        elif "Take it out" in text:
            self.do(GoTo(-3, -3))
        elif "Stay close" in text:
            helper = self.session.state("B").me
            self.do(GoTo(helper.x + 0.7, helper.y + 0.7))
        elif button.startswith("Ask"):
            verb = re.search(r"(?:two to|Two can|cannot) (dig out|\w+)", text)[1]
            need = "help to" if "help" in button else "someone who can"
            self.do(Say(f"I need {need} {verb} object {number}"))
        elif button.startswith(("Pick up", "Put down", "Vote")):
            actions = {"Pi": PickUp(number or 1), "Pu": PutDown(), "Vo": Finish()}
            self.do(actions[button[:2]])
        else:
            self.do(Work(number, button.rpartition(" ")[0].lower()) if button else None)
        self.sidestep_if_blocked()

    def own_words(self, hint, number):
        if ask := re.search(r"ask it to (.*)\.", hint):
            return f"please {ask[1]}"
        return f"need help with {number}" if number else "hi"

    def blunder(self, rng):
        floor = self.session.scenario
        thing = rng.choice(self.session.world.things)
        verb = rng.choice([*floor.kinds[thing.kind].efforts, "carry"])
        if rng.random() < 0.4:
            self.walk(*thing.position)
            self.do(PickUp(thing.number) if verb == "carry" else Work(thing.number, verb))
        if rng.random() < 0.2:
            self.walk(*floor.centre_of(rng.choice([None, *floor.map.places])))
            self.do(PutDown())
        choices = [
            GoTo(rng.uniform(-10, 10), rng.uniform(-6, 6)),
            Drive(rng.uniform(-2, 2), rng.uniform(-2, 2)),
            PutDown(),
            Finish(vote=not self.state.me.voted),
            Say(rng.choice(["I need help", "asdf", "Follow me", f"Get a {thing.kind}"])),
            Say(f"{rng.choice(['', 'I need help to '])}{verb} object {thing.number}"),
        ]
        self.do(rng.choice(choices), rng.uniform(0.5, 6))
        self.do(Drive(0, 0), 0.1)


@pytest.fixture
def courses(tmp_path):
    def make(name=None, **more):
        study = STUDIES.get(name, {}) | more
        if isinstance(study.get("scenario"), dict):
            (tmp_path / "own.yaml").write_text(json.dumps(study["scenario"]))
            study["scenario"] = "own.yaml"
        return courses_of(tmp_path, **study)

    with fires_installed(tmp_path):
        yield make


def taught(courses):
    return [" ".join(lesson.name for lesson in course.lessons) for course in courses]


def stuck_after_blunders(courses, seed):
    newcomer, rng = Reader(courses, str(seed)), Random(seed)
    for _ in range(rng.randint(5, 30)):
        is_willing = newcomer.progress.remaining and not newcomer.progress.is_spent
        newcomer.obey() if is_willing and rng.random() < 0.5 else newcomer.blunder(rng)
    return None if newcomer.passes() else newcomer.hints[-3:]


@pytest.mark.parametrize("name", STUDIES)
def test_it_teaches_what_the_seats_can_do_and_the_hints_alone_lead_through(courses, name):
    newcomer = Reader(courses(name))
    assert taught(newcomer.courses) == LESSONS[name]
    assert newcomer.passes(), newcomer.hints[-3:]
    assert newcomer.floors == len(LESSONS[name])
    assert len(newcomer.hints) < 120


def test_it_names_no_button_that_speaks_if_any_condition_lacks_them(courses):
    conditions = {"usual": {}, "typed": {"set": {"nudges": False}}}
    newcomer = Reader(courses("rescue", conditions=conditions))
    assert not newcomer.session.scenario.nudges
    assert newcomer.passes(), newcomer.hints[-3:]
    assert not re.search('Press (Ask|Tell)|Type "', " ".join(newcomer.hints))


def test_conditions_with_different_tasks_get_a_floor_each_and_no_lesson_twice(courses):
    conditions = {name: {"scenario": name} for name in ("blocks", "quick", "rescue")}
    first = LESSONS["rescue"][0].removesuffix(" vote")
    assert taught(courses(conditions=conditions)) == [first, "order", "sense vote"]
    only = {"conditions": ["blocks"]}
    assert taught(courses(conditions=conditions, tutorial=only)) == LESSONS["blocks"]


def test_an_obstacle_on_hazards_adds_its_job(courses):
    rocks = {"kinds": {"rock": {"actions": {"clear": {}}}}, "things": ["rock"]}
    assert taught(courses(scenario="quick", set=rocks))[1:] == ["work:clear vote"]


def test_a_skill_that_the_task_lacks_is_refused(courses):
    with pytest.raises(InputError, match=r"tutorial\.skills: .* 'sense'"):
        courses("rescue", tutorial={"skills": ["move", "sense"]})


def test_a_block_out_of_turn_is_warned_of_and_is_no_delivery(courses):
    newcomer = Reader(courses("blocks", tutorial={"skills": ["carry", "order"]}))
    world = newcomer.session.world
    late = next(t for t in world.things if t.kind == world.tally().wanted[1])
    newcomer.walk(*late.position)
    newcomer.do(PickUp(late.number))
    assert f"not the turn of {late.kind} {late.number}" in newcomer.hint()
    newcomer.walk(0, 0)
    newcomer.do(PutDown())
    assert late.status == "collected"
    assert not newcomer.progress.done
    assert newcomer.passes()


@pytest.mark.parametrize("name", ["rescue", "heavy blocks", "roles"])
def test_a_clumsy_newcomer_gets_through(courses, name):
    assert stuck_after_blunders(courses(name), 0) is None


@pytest.mark.acceptance
@pytest.mark.parametrize("name", STUDIES)
def test_nobody_is_stuck_after_any_blunders(courses, name):
    made = courses(name)
    assert not {seed: why for seed in range(25) if (why := stuck_after_blunders(made, seed))}


def drawn_scenario(rng):
    def effort():
        who = rng.sample(["a", "b", "c"], rng.randint(0, 2))
        demands = [{}, {}, {"robots": rng.randint(2, 3)}, {"weight": 3}, {"helped_by": "b"}]
        return {"by": who, **rng.choice([*demands, {"together_s": 0.5}])}

    names = rng.sample(["crate", "sheep", "old tyre", "valve", "stones", "lamp"], rng.randint(1, 6))
    kinds = {
        name: {
            "points": rng.choice([0, 1, 1]),
            "goes_to": rng.choice([None, "yard", "dump", "ward", "room 3"]),
            "carry": effort() if rng.random() < 0.7 else None,
            "actions": {
                verb: effort() | {"becomes": rng.choice([None, *names])}
                for verb in rng.sample(VERBS, rng.randint(0, 2))
            },
        }
        for name in names
    }
    things = [{"kind": name, **rng.choice([{}, {}, {"blocks": "any"}])} for name in names]
    settings = {
        "robots": 3,
        "kinds": kinds,
        "things": things,
        "random_order": rng.choice([0, 0, 2]),
    }
    profiles = {robot: {"strength": rng.randint(0, 2)} for robot in "ABC"}
    return (
        HALL | settings | {"profiles": profiles, "codec": rng.choice(["english"] * 3 + ["silent"])}
    )


@pytest.mark.acceptance
def test_any_valid_scenario_can_be_practised(courses, tmp_path):
    stuck, tried = {}, 0
    for seed in range(300):
        scenario = drawn_scenario(Random(seed))
        (tmp_path / "drawn.yaml").write_text(json.dumps(scenario))
        try:
            World(load_scenario(tmp_path / "drawn.yaml"), "1")
        except InputError:
            continue
        tried += 1
        made = courses(scenario=scenario, seats=["human", "idle", "human"], seeds=[1])
        if why := stuck_after_blunders(made, seed):
            stuck[seed] = why
    assert tried > 40
    assert not stuck


def test_words_that_the_helper_cannot_understand_get_an_answer(courses):
    newcomer = Reader(courses("rescue", set={"chat": "free", "nudges": False}))
    newcomer.do(Say("my ocelot is hungry"), seconds=3)
    heard = [event.text for event in newcomer.session.logs["A"] if event.type == "heard"]
    assert heard[-1] == "Say again?"
