import pytest

from teamcollab.controllers import Registry, load_team
from teamcollab.experiments.comparison.design import read_design
from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.yaml_files import load_yaml, parse_yaml
from teamcollab.world import load_scenario

TEXT = "name: Zoë\nsizes:\n  - 1\n  - 1e-1\nrobot: N\n"
LAUGHS = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        f"\n# Title\n---\n{TEXT}\n\n".encode(),
    ],
    ids=["BOM", "UTF-16", "CRLF", "comments"],
)
def test_a_file_reads_the_same_however_it_was_saved(content):
    assert parse_yaml(content, "file") == {"name": "Zoë", "sizes": [1, 0.1], "robot": "N"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param("# " + "x" * 256_000, "limit of 256,000 bytes", id="large"),
        pytest.param("- " * 100_000 + "x", "more than 20 levels", id="deep"),
        pytest.param("[" * 100_000, "more than 20 levels", id="deep brackets"),
        pytest.param("a: &a [*a]", "more than 20 levels", id="endless"),
        pytest.param(LAUGHS, "more than 20,000 values", id="many aliases"),
        pytest.param(f"a: &a {'x' * 20_000}\nb: [{'*a,' * 99}]", "aliases", id="long aliases"),
        pytest.param("a: 0x" + "f" * 9000, "over 100 digits", id="long number"),
        pytest.param("a: 1\na: 2", "line 2: 'a' is given twice", id="twice"),
        pytest.param("a:\n\tb: 1", "spaces, not tabs", id="tab"),
        pytest.param("a:\xa01\nb: 2", "line 1: there is a no-break space", id="no-break space"),
        ("- a:\xa01\n  b: 2", "line 1: there is a no-break space"),
        ("a: 1\nb: Zo\xeb".encode("cp1252"), "line 2: .* save it as UTF-8"),
        ("a:\n\xa0\xa0- 1\n\xa0\xa0- 2\nb: 1", "line 2: there is a no-break space"),
        ("a: |\n\xa0\xa0Hello\nb: 1", "line 2: there is a no-break space"),
        ("a: 1\n\xa0\nb: 1", "line 2: there is a no-break space"),
        ("a:\n\xa0x: 1\nb:\n\xa0x: 1", "line 4: there is a no-break space"),
        ("a: 1\nb: \u201cStudy: one\u201d", "line 2: there are curly quotes"),
        ('a: "one\u201d\nb: 2\nc: 3', "line 1: there are curly quotes"),
        ("a:\n  - 1\nb:\n\u2013 2\nc: 1", "line 4: there is a dash"),
        ("a: it\u2019s\xa0fine\nb: c: d", "line 2: check the indentation"),
        ('a: "one\nb: 2\nc: 3', "line 1: text lacks its closing quote"),
        ("a: [1, 2\nb: 2", "line 1: a comma or the closing ] is missing"),
        ("a: 1\nb:2\nc: 3", "line 2: write 'key: value', with a space after the colon"),
        ("a:\n    b: 1\n  c: 2", "line 3: check the indentation"),
        ("a: [1], [2]", "line 1: put a list in square brackets"),
        ('a: "C:\\data"', "line 1: put text with a backslash in single quotes"),
        ("a: *Please* read", "line 1: text that starts with ., & or ! needs quotes"),
        ("a: @you", "line 1: text that starts with '@' needs quotes"),
        ("a: 1\nb: 2\n```", "line 3: this is a code fence"),
        pytest.param("```yaml\na: 1\n```", "remove the ``` lines", id="fenced"),
        pytest.param("a: 1\n---\nb: 2", "line 2", id="two documents"),
        pytest.param("a: !!python/name:os.getcwd", "line 1: .* needs quotes", id="code"),
        pytest.param("a: 2026-13-45", "line 1: '2026-13-45' is no date", id="date"),
        pytest.param("a: !!timestamp soon", "line 1: .*soon", id="wrong tag"),
        pytest.param('a: !!int ""', "file", id="empty tag"),
        pytest.param(TEXT.encode("cp1252"), "save it as UTF-8", id="Windows-1252"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(content, cause, tmp_path):
    path = tmp_path / "file.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(InputError, match=cause) as refusal:
        load_yaml(path, lambda content: content)
    assert str(refusal.value).startswith("file.yaml")


def saved(folder, text):
    (folder / "a.yaml").write_text(text, "utf-8")
    return folder / "a.yaml"


def test_no_break_spaces_as_indentation_are_the_cause_and_not_what_follows(tmp_path, caplog):
    path = saved(tmp_path, "robots: 2\nscripted_robots:\n\xa0\xa0A: {position: [1, 1]}")
    with pytest.raises(InputError) as refusal:
        load_scenario(path)
    assert str(refusal.value) == (
        "a.yaml, line 3: it is not indented, as there is a no-break space (U+00A0); "
        "type an ordinary space in its place"
    )
    assert not caplog.messages


@pytest.mark.parametrize(
    ("text", "warning", "radius"),
    [
        ("robots: 2\ncommunication_radius:\n", "line 2: communication_radius is blank", None),
        ("Communication_Radius: # later\n", "line 1: Communication_Radius is blank", None),
        ("\xa0communication_radius: 3", "line 1: it is not indented", 3),
        ("name: \u201cmine\u201d", "line 1: name keeps its quotes", 5),
        ("description: Find object #3", "line 1: description ends before its #", 5),
        ("description: Find it # 3 is best", None, 5),
        ("communication_radius: null", None, None),
        ("communication_radius: ~\ndescription: it\u2019s\xa0\u201cgood\u201d", None, None),
        ("description: |\n  a\n  \xa0b\nname: '\u201cmine\u201d'", None, 5),
    ],
)
def test_what_may_not_be_meant_opens_with_one_warning(tmp_path, caplog, text, warning, radius):
    path = saved(tmp_path, text)
    assert [load_scenario(path).communication_radius for _ in range(2)] == [radius] * 2
    assert [f"Warning: a.yaml, {warning}" in each for each in caplog.messages] == (
        [True] if warning else []
    )


def test_a_blank_option_of_a_team_is_warned_of(tmp_path, caplog):
    load_team(str(saved(tmp_path, "- controller: bayes\n  options:\n    memory:")), 2, Registry())
    assert "a.yaml, line 3: 0.options.memory is blank" in caplog.text


@pytest.mark.parametrize(("values", "is_warned"), [("1,5, 2,7", True), ("1,5,2,7", False)])
def test_decimal_commas_in_a_sweep_are_warned_of(tmp_path, caplog, values, is_warned):
    read_design(saved(tmp_path, f"sweep: {{reach: [{values}]}}"), {}, {}, {}, {})
    assert ("sweep.reach.0 starts a list of whole numbers" in caplog.text) == is_warned
