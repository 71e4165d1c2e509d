"""The radio in a scenario's own words."""

import pytest

from teamcollab import cnl
from teamcollab.protocol import InputError, Said, Say, Seat
from teamcollab.protocol.codecs import language_for
from teamcollab.session import Session
from teamcollab.world import World, load_scenario


def test_the_papers_mission_has_the_plain_language():
    assert language_for(load_scenario("paper")) is cnl.PLAIN


def test_a_seat_and_the_world_share_one_language():
    scenario = load_scenario("rescue")
    assert language_for(scenario.public(())) is World(scenario, "1").radio.language


@pytest.mark.parametrize(
    ("base", "settings", "complaint"),
    [
        ("paper", {"words": {"dangerous": "benign"}}, "words.dangerous: .* two meanings"),
        ("paper", {"words": {"message_button.thank": "Ta"}}, "mean 'message_button.thanks'"),
        (
            "rescue",
            {"kinds.rock.actions.collect": {}},
            'kinds.rock.actions.collect: .*"Collect object 7" would have two meanings',
        ),
    ],
)
def test_words_that_cannot_be_said_are_refused_before_play(base, settings, complaint):
    with pytest.raises(InputError, match=complaint):
        load_scenario(base, settings)


def test_a_packed_radio_neither_offers_nor_sends_a_sentence_about_kinds():
    scenario = load_scenario("rescue", {"codec": "commlang"})
    world = World(scenario, "1")
    refusal = world.check(Say("clear the rock"))
    assert refusal.code == "no_code"
    assert refusal.message == 'This radio has no code for "Clear the rock".'
    assert world.check(Say("search the kitchen")) is world.check(Say("collect 14")) is None
    assert "do" not in {template.kind for template in language_for(scenario).catalogue()}


def test_a_team_says_the_same_under_a_cover_story():
    def talk(**settings):
        session = Session(load_scenario("quick", settings), "1", [Seat(controller="tempdiv")] * 3)
        for _ in range(600):
            session.step()
        return [each for log in session.logs.values() for each in log if isinstance(each, Said)]

    usual = talk(robots=3)
    covered = talk(robots=3, words={"dangerous": "radioactive", "object": "barrel"})
    assert [said.messages for said in covered] == [said.messages for said in usual]
    words = set(" ".join(said.text for said in covered).lower().split())
    assert "barrel" in words
    assert not words & {"object", "dangerous"}
