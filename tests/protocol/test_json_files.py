import pytest

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.json_files import parse_json

TEXT = '{\n  "title": "Zoë\u2019s \u201cbest\u201d\xa0guess",\n  "min": 0.5\n}\n'


@pytest.mark.parametrize(
    "content",
    [TEXT.encode("utf-8-sig"), TEXT.encode("utf-16"), TEXT.replace("\n", "\r\n"), "\ufeff" + TEXT],
    ids=["BOM", "UTF-16", "CRLF", "BOM in text"],
)
def test_a_file_reads_the_same_however_it_was_saved(content):
    assert parse_json(content, "a") == {"title": "Zoë\u2019s \u201cbest\u201d\xa0guess", "min": 0.5}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT.replace("  ", "\xa0\xa0"), "line 2: .*no-break space"),
        (TEXT.replace(": 0", ":\u202f0"), "line 3: .*narrow no-break space"),
        (TEXT.replace("0.5", "0,5"), "line 3: .*a point, not a comma"),
        (TEXT.replace("0.5", "\u22125"), "line 3: .*type a hyphen"),
        (TEXT.replace('"min"', "\u201cmin\u201d"), "line 3: .*curly quotes"),
        (TEXT.replace('"min"', '"min\u201d'), "line 3: .*curly quotes"),
        (TEXT.replace('guess"', "guess\u201d"), "line 2: .*curly quotes"),
        ('{"a": "b\u201d, "c": 1}', "line 1: .*curly quotes"),
        (f"```json\n{TEXT}```", "line 1: .*code fence"),
        (f"{TEXT}```", "line 5: .*code fence"),
        (f"Here it is:\n```json\n{TEXT}```", "line 1: .*code fence"),
        (TEXT.replace("0.5", "0.5,"), "a comma has nothing after it"),
        (TEXT.replace("0.5", "0.5 // half"), "line 3: .*no comments"),
        (TEXT.replace('"min"', "'min'"), "not single ones"),
        (TEXT.replace('"min"', "min"), "the key in double quotes"),
        (TEXT.replace("0.5", "True"), "lower case"),
        (TEXT.replace("0.5", "half"), "lacks its double quotes .*half"),
        (TEXT.replace(",", ""), 'line 3: .*a comma .* is missing.*"min"'),
        (TEXT.replace("guess", "C:\\dir"), "backslash"),
        (f"const json = {TEXT}", "JavaScript"),
        (TEXT[:-2], "stops before its closing bracket"),
        (" \n", "empty"),
        (TEXT.encode("cp1252"), "save it as UTF-8"),
        pytest.param("[" * 100_000, "levels deep", id="deep"),
        pytest.param("1" * 9000, "digits", id="long number"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=f"^a.json.*{cause}"):
        parse_json(content, "a.json")
