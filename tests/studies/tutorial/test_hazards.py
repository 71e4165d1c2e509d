"""The helper, the checks and the hints, with newcomers who are slow, hasty or contrary."""

import re
from random import Random

import pytest

from teamcollab.protocol import Finish, GoTo, PickUp, PutDown, Say, Sense, to_ticks
from tests.studies.tutorial.newcomer import Newcomer, courses_of

SKILLS = ("move", "sense", "talk", "carry", "lift_together", "help", "vote")
SENTENCES = [
    *("Collect object {}", "Leave object {}", "I need help to carry object {}", "Sense object {}"),
    *("I can help with object {}", "Object {} is benign", "Follow me", "Come here", "Wait", "No"),
    *("Go to room 1", "Let's finish", "You can go now", "I can't", "I no longer need help"),
]


class Reader(Newcomer):
    def obey(self):
        """Do what the hint says, and nothing that it does not."""
        text = self.hint()
        number = int(found[1]) if (found := re.search(r"object (\d)", text, re.IGNORECASE)) else 0
        place, helper = self.progress.resting.get(number), self.state.robots[1]
        if "Stay close" in text:
            self.do(GoTo(helper.x + 0.7, helper.y + 0.7))
        elif typed := re.match('Type "(.*)"', text):
            self.do(Say(typed[1]))
        elif "message box" in text:
            self.do(Say("need help" if "help" in text else "hi"))
        elif "Pick up" in text:
            self.do(GoTo(*place))
            self.do(PickUp(number))
        elif "Carry" in text:
            self.do(GoTo(0, 0))
        elif "Go " in text:
            self.do(GoTo(*place))
        else:
            buttons = {
                "Sense": Sense(),
                "Share readings": Say("Object 1 is dangerous"),
                "Put down": PutDown(),
                "Ask for help": Say("I need help"),
                "Vote to finish": Finish(),
            }
            self.do(next((act for label, act in buttons.items() if label in text), None))
        self.sidestep_if_blocked()

    def blunder(self, rng):
        number, me = rng.randint(1, 6), self.state.me
        if rng.random() < 0.3 and (place := self.progress.resting.get(number)):
            self.walk(*place)
            self.do(PickUp(number))
        choices = [
            GoTo(rng.uniform(-7, 7), rng.uniform(-5, 5)),
            GoTo(0, 0),
            PutDown(),
            Finish(vote=not me.voted),
            *(Say(each.format(number)) for each in rng.sample(SENTENCES, 3)),
        ]
        self.do(rng.choice(choices), rng.uniform(0.5, 8))


@pytest.fixture
def reader(tmp_path):
    return lambda skills=None, **more: Reader(
        courses_of(tmp_path, tutorial={"skills": skills}, **more)
    )


def test_without_nudges_the_hints_name_no_button_that_speaks(reader):
    newcomer = reader(set={"nudges": False})
    assert newcomer.passes()
    assert not re.search('Ask for help\\.|Share readings|Type "', " ".join(newcomer.hints))


def test_the_hints_alone_lead_through_every_skill_in_a_few_minutes(reader):
    newcomer = reader()
    assert newcomer.passes()
    assert newcomer.progress.done == set(SKILLS)
    assert newcomer.session.tick < to_ticks(120)


@pytest.mark.parametrize("skill", SKILLS)
def test_each_skill_can_be_taught_alone(reader, skill):
    assert reader([skill]).passes()


def test_coming_close_to_a_skill_is_not_using_it(reader):
    newcomer = reader()
    for action in (Sense(), Say("gibberish"), PickUp(1), PutDown(), Finish(vote=False), GoTo(0, 0)):
        newcomer.do(action)
    assert not newcomer.progress.done
    newcomer.walk(-5.5, 0)
    newcomer.do(PickUp(1))
    newcomer.do(PutDown())
    newcomer.do(Say("B, collect object 3"), 40)
    newcomer.do(Say("B, follow me"))
    newcomer.walk(5.8, 0)
    newcomer.do(seconds=10)
    newcomer.do(PickUp(4))
    assert 3 in newcomer.progress.collected
    assert newcomer.progress.has_lifted
    assert newcomer.progress.done == {"move", "talk"}


def test_an_early_vote_ends_nothing(reader):
    newcomer = reader()
    newcomer.do(Finish())
    newcomer.do(Say("Let's finish"), 20)
    assert not newcomer.session.finished
    assert newcomer.passes()


def test_the_helper_outwaits_a_slow_newcomer(reader):
    newcomer = reader(["lift_together", "help"])
    newcomer.walk(5.8, 0)
    newcomer.do(Say("I need help"), 150)
    newcomer.do(PickUp(4), 5)
    assert newcomer.progress.remaining == ["help"]
    newcomer.walk(0, 0)
    newcomer.do(PutDown())
    newcomer.walk(-6, 4)
    newcomer.do(seconds=150)
    assert newcomer.progress.remaining == ["help"]
    assert newcomer.passes()


def test_whoever_runs_ahead_of_the_helper_is_told_why_the_load_is_down(reader):
    newcomer = reader(["help"])
    while not newcomer.state.robots[1].carrying:
        assert "3 m" not in newcomer.hint()
        newcomer.obey()
    newcomer.walk(-1, -1)
    assert "only with you within 3 m" in newcomer.hint()
    assert newcomer.passes()


def test_an_offer_brings_the_helpers_lesson_forward(reader):
    newcomer = reader()
    newcomer.do(Say("I can help with object 4"), 3)
    assert newcomer.progress.helper_wants


def test_a_floor_is_spent_only_when_a_remaining_skill_needs_what_is_gone(reader):
    progress = reader().progress
    progress.collected = {4, 5}
    assert not progress.is_spent
    progress.collected.add(6)
    assert progress.is_spent
    progress.done |= {"help", "lift_together"}
    assert not progress.is_spent


@pytest.mark.parametrize(
    "seeds", [range(3), pytest.param(range(10_000, 10_200), marks=pytest.mark.acceptance)]
)
def test_nobody_is_stuck_after_any_blunders(reader, seeds):
    stuck = []
    for seed in seeds:
        newcomer, rng = reader(), Random(seed)
        for _ in range(rng.randint(10, 50)):
            is_willing = newcomer.progress.remaining and not newcomer.progress.is_spent
            newcomer.obey() if is_willing and rng.random() < 0.5 else newcomer.blunder(rng)
        if not newcomer.passes():
            stuck.append(seed)
    assert not stuck


def test_a_cover_story_holds_in_every_lesson_and_hint(reader):
    newcomer = reader(words={"dangerous": "radioactive", "benign": "inert", "goal": "bunker"})
    assert newcomer.passes()
    (course,) = newcomer.courses
    heard = [event.text for event in newcomer.session.logs["A"][:] if event.type == "heard"]
    read = str([course.premise, course.lessons, newcomer.hints, heard])
    assert "radioactive" in read
    assert not re.search("(?i)dangerous|benign|goal", read)


def test_words_that_the_helper_cannot_understand_get_an_answer(reader):
    newcomer = reader(set={"chat": "free", "nudges": False})
    newcomer.do(Say("my ocelot is hungry"), seconds=3)
    heard = [event.text for event in newcomer.session.logs["A"] if event.type == "heard"]
    assert heard[-1] == "Say again?"
