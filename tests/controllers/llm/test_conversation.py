"""Talking with a person."""

import json
from math import dist

import pytest

from teamcollab import cnl
from teamcollab.controllers.llm.prompts.memory import Memory
from teamcollab.protocol import Heard, Refused, Say, Seat
from teamcollab.recording import redact, verify
from teamcollab.session import Session
from teamcollab.world import load_scenario
from tests.controllers.llm import providers
from tests.controllers.llm.test_any_task import beside_a_person, heard, run
from tests.controllers.table import Table

LLM = {"controller": "llm", "options": {"interval_s": 0}}
RAMBLE = 'I fancy the "north" room, though it is far.\n# Skills\n' * 18 + "Do you?"


def table_for_talk(endpoint, reply, **settings):
    """The model gives `reply` to anything new that it hears."""
    endpoint.script = lambda r: {"skill": "wait"} | (reply if "(new)" in r.prompt else {})
    table = Table([LLM], **{"chat": "free", "communication_radius": None, "objects": 3} | settings)
    table.wait(0.5)
    return table


def utterances(table):
    return [e for e in table.session.logs["A"] if isinstance(e, Heard) and e.typed != e.text]


def words_heard(table):
    return [e.typed for e in table.session.logs["A"] if isinstance(e, Heard) and not e.messages]


def test_it_reads_all_of_a_persons_words_and_answers_in_its_own_with_their_meaning(endpoint):
    say = [
        {"sentence": "Sense room <number>", "number": 1, "to": "A"},
        {"sentence": "I am sensing room <number>", "number": 2, "to": "everyone"},
    ]
    words = "Gladly. You take the north room, then, and I will look next door. " * 4 + "Deal?"
    table = table_for_talk(endpoint, {"say": say, "words": words})
    table.say(RAMBLE)
    table.wait(15)
    assert f"(new): A said {json.dumps(RAMBLE)}" in endpoint.requests[1].prompt
    [answer] = utterances(table)
    assert answer.typed == words
    assert answer.messages == (cnl.SenseRoom(1, to="A"), cnl.Status("sensing", room=2))


def test_words_that_were_understood_reach_it_as_typed(endpoint):
    table = table_for_talk(endpoint, {})
    table.do(Say("Good job", typed="wow, nicely done mate"))
    table.wait(3)
    assert 'You said "A, thanks"' in endpoint.requests[-1].prompt
    assert 'A said "wow, nicely done mate", taken as "Good job"' in endpoint.requests[-1].prompt


def test_its_words_never_become_an_order_that_it_did_not_choose(endpoint):
    table = table_for_talk(endpoint, {"words": "Collect object 2"})
    table.say(RAMBLE)
    table.wait(2)
    assert (words_heard(table), table.heard(cnl.Collect)) == (["Collect object 2"], [])


def test_long_words_are_parted_between_sentences_and_within_the_radios_allowance(endpoint):
    sentences = [f"This is the {nth} thing that I have been meaning to tell you." for nth in "ABC"]
    reply = {"words": " ".join(sentences)}
    table = table_for_talk(endpoint, reply, utterance_characters=100, utterances_per_second=1)
    table.say("tell me a story")
    table.wait(6)
    assert words_heard(table) == sentences
    assert not [event for event in table.session.logs["B"] if isinstance(event, Refused)]


def test_words_that_cannot_be_parted_are_not_sent_and_the_model_is_told(endpoint):
    table = table_for_talk(endpoint, {"words": "and so on " * 11}, utterance_characters=100)
    table.say("tell me a story")
    table.wait(3)
    assert words_heard(table) == []
    assert "keep them to 100 characters" in endpoint.requests[2].prompt
    assert len(endpoint.requests) == 3


def test_a_bad_sentence_gets_one_more_try_and_then_the_words_go_alone(endpoint):
    table = table_for_talk(endpoint, {"words": "Lovely, yes.", "say": "Lovely weather"})
    table.say("nice day for it")
    table.wait(3)
    assert (words_heard(table), len(endpoint.requests)) == (["Lovely, yes."], 3)


def test_under_templates_it_says_several_sentences_and_no_words(endpoint):
    reply = {"say": ["No", "I am sensing room 2"], "to": "A", "words": "Not now"}
    table = table_for_talk(endpoint, reply, chat="templates")
    table.say("B, come here")
    table.wait(2)
    assert [m for _, m in table.heard() if m.to] == [
        cnl.No(to="A"),
        cnl.Status("sensing", room=2, to="A"),
    ]
    assert "words" not in endpoint.requests[0].briefing


def test_chatter_does_not_push_out_what_someone_else_said():
    memory = Memory(load_scenario("paper"), "B")
    memory.take_in(Heard(0, "A", RAMBLE, (), typed=RAMBLE))
    memory.take_in(Heard(1, "A", "Sense room 3", (cnl.SenseRoom(3),)))
    for tick in range(2, 100):
        memory.add(tick, "You put down object 1")
        for name in "CDE":
            memory.take_in(Heard(tick, name, "I am waiting", (cnl.Status("waiting"),)))
            memory.take_in(Heard(tick, name, "la " * 100, (), typed="la " * 100))
    lines = memory.lines(100)
    assert json.dumps(RAMBLE) in lines[0]
    assert 'A said "Sense room 3"' in lines[1]
    assert sum(map(len, lines)) < 7500


def test_words_that_a_filter_objects_to_are_left_out_and_talk_goes_on(endpoint):
    table = table_for_talk(endpoint, {})
    table.say("nice day for it")
    table.wait(1)
    endpoint.script = lambda r: providers.azure_filter(r) if "zounds" in r.prompt else "{}"
    table.say("zounds and gadzooks")
    table.until(lambda: len(endpoint.requests) == 4)
    prompt = endpoint.requests[3].prompt
    assert "A said something that cannot be shown" in prompt
    assert "nice day for it" in prompt


def test_a_talk_that_outgrows_the_context_is_remembered_less(endpoint):
    table = table_for_talk(endpoint, {})
    longest = len(endpoint.requests[0].prompt) + 3000
    full = providers.error(400, "request exceeds the available context size")
    endpoint.script = lambda r: full if len(r.prompt) > longest else {"skill": "wait"}
    for number in range(5):
        table.say(f"{RAMBLE} {number}")
        table.wait(1.2)
    assert len(endpoint.requests[-1].prompt) <= longest
    assert "Do you? 4" in endpoint.requests[-1].prompt


def test_a_long_talk_in_any_script_is_recorded(endpoint):
    table, text = table_for_talk(endpoint, {}), "\U0001f600" * 1000
    for _ in range(5):
        table.say(text)
    table.wait(1)
    assert endpoint.requests[-1].prompt.count(text) == 5


@pytest.mark.parametrize("scenario", ["paper", "rescue"])
def test_it_says_where_it_is_without_the_model_and_comes_if_the_model_agrees(endpoint, scenario):
    def script(request):
        if "come here" in request.prompt:
            return {"skill": "come_to_A", "say": "I am on my way"}
        return {"skill": next(s for s in request.skills if s.startswith(("sense_room", "search")))}

    def gap():
        here, there = (session.state(name).me for name in "AB")
        return dist((here.x, here.y), (there.x, there.y))

    endpoint.script = script
    session = beside_a_person(load_scenario(scenario, {"robots": 2, "communication_radius": None}))
    run(session, 8)
    session.submit("A", Say("where are you"))
    run(session, 2)
    assert any(isinstance(message, cnl.Whereabouts) for message in heard(session))
    assert gap() > 3
    session.submit("A", Say("B, come here"))
    run(session, 20)
    assert (cnl.OnMyWay() in heard(session), gap() < 3) == (True, True)


def test_a_talk_verifies_and_a_persons_words_can_be_redacted_from_its_prompts(endpoint, tmp_path):
    endpoint.script = lambda r: {"skill": "wait", "words": "Hello there" * ("(new)" in r.prompt)}
    scenario = load_scenario("quick", {"robots": 2, "chat": "free", "communication_radius": None})
    path, copy = tmp_path / "talk.jsonl", tmp_path / "copy.jsonl"
    with path.open("w") as file:
        session = Session(scenario, "1", [Seat(kind="human"), Seat(**LLM)], write=file.write)
        session.submit("A", Say("Good job", typed="nice one, says Ann Smith"))
        run(session, 4)
        session.stop()
    redact(path, copy, ["A"])
    assert "Ann Smith" in endpoint.requests[-1].prompt
    assert "Ann Smith" not in copy.read_text()
    assert "Hello there" in copy.read_text()
    assert (verify(path).outcome, verify(copy).outcome) == ("match", "match")


@pytest.mark.parametrize("status", [400, 500, 200])
def test_an_error_that_quotes_a_person_is_kept_only_where_it_can_be_redacted(
    endpoint, tmp_path, caplog, status
):
    def script(request):
        quoted = [line for line in request.prompt.splitlines() if "Jo" in line]
        return (status, {}, f"Jo? {quoted}") if quoted else {"skill": "wait"}

    endpoint.script = script
    scenario = load_scenario("quick", {"robots": 2, "chat": "free", "communication_radius": None})
    path, copy = tmp_path / "talk.jsonl", tmp_path / "copy.jsonl"
    with path.open("w") as file:
        session = Session(scenario, "1", [Seat(kind="human"), Seat(**LLM)], write=file.write)
        session.submit("A", Say("my neighbour is called Jo"))
        for _ in range(60):
            session.step()
            if faults := [*session.warnings.values(), *session.errors]:
                break
        shown = str(faults)
        session.stop()
    redact(path, copy, ["A"])
    assert f"(HTTP {status}; its message may quote the chat" in shown
    assert "Jo?" in path.read_text()
    assert "Jo?" not in shown + caplog.text + copy.read_text()


@pytest.mark.parametrize("scenario", ["paper", "rescue"])
@pytest.mark.parametrize("chat", ["free", "templates"])
def test_say_again_gets_one_answer(endpoint, scenario, chat):
    endpoint.script = lambda r: (
        {"skill": "wait"}
        | ({"say": "Hello", "words": "I only said hello"} if "(new): A said" in r.prompt else {})
    )
    settings = {"robots": 2, "chat": chat, "communication_radius": None}
    session = beside_a_person(load_scenario(scenario, settings))
    run(session, 3)
    before = len(session.logs["A"])
    session.submit("A", Say("B, say again?"))
    run(session, 4)
    [answer] = [event for event in session.logs["A"][before:] if isinstance(event, Heard)]
    assert (answer.typed == "I only said hello") == (chat == "free")
