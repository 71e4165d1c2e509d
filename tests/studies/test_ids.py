"""Which values in a link are one id, and which are none."""

import pytest

from teamcollab.studies.ids import filled_in, spelling

SPELLINGS = [
    ["7", "007", "7.0", "7.00", " 7 ", "+7", "%37", "\uff17", "7/", "\u200b7\u00a0"],
    ["0", "000", "0.0"],
    ["70", "70.0"],
    ["7.1"],
    ["7.10"],
    ["7e1"],
    ["-7"],
    ["Zo\u00eb K", "ZOE\u0308  k", "zo%C3%AB%20k", "zo%25C3%25AB\tk", "\ufeffZo\u00eb\u00a0K\n"],
    ["zoe k"],
    ["3f2504e0-4f89-11d3-9a0c-0305e82c3301", "{3F2504E0-4F89-11D3-9A0C-0305E82C3301}"],
    [f"5f0c1e2d3b4a59687766554e{tail}" for tail in ("", ".", "?STUDY_ID=1", "@email.prolific.com")],
    ["100000000000000000000001"],
    ["100000000000000000000002"],
]


def test_spellings_of_one_id_are_alike_and_those_of_two_differ():
    found = [set(map(spelling, alike)) for alike in SPELLINGS]
    assert [len(each) for each in found] == [1] * len(SPELLINGS)
    assert len(set().union(*found)) == len(SPELLINGS)


def test_no_placeholder_is_an_id():
    placeholders = [
        *("{{%PROLIFIC_PID%}}", "%7B%7B%25PROLIFIC_PID%25%7D%7D", "{%PID%}", "{0}", "{uid}"),
        *("%SURVEY_CODE%", "%25survey_code%25", "%ACCOUNT%", "\ufffdCOUNT%", "%s", "SURVEY_CODE"),
        *("${e://Field/id}", "${workerId}", "$uid", ":uid", "[rid]", "[%RID%]", "<id>", "(id)"),
        *("*|UNIQID|*", "##uid##", "@uid@", "__UID__", "ASSIGNMENT_ID_NOT_AVAILABLE"),
        *("", " ", "-", "...", "ID", "XXXX", "your_id_here", "PROLIFIC_PID", "workerId", "Ticket"),
        *("null", "undefined", "None", "NaN", "N/A", "[object Object]"),
    ]
    assert [each for each in placeholders if filled_in({"ticket": each}, ["ticket"])] == []


@pytest.mark.parametrize(
    "id", ["5f0c1e2d3b4a59687766554e", "A2XJ9", "0", "ida", "secret-id", "a@b.org", "-x_9=", "名前"]
)
def test_real_ids_are_kept(id):
    assert filled_in({"pid": id}, ["pid"]) == {"pid": id}


def test_braces_round_a_guid_are_no_placeholder():
    assert filled_in({"pid": "{3F2504E0-4F89-11D3-9A0C-0305E82C3301}"}, ["pid"])


def test_a_parameter_is_found_however_its_name_is_spelled():
    query = {" prolific_pid": "Ann", "PROLIFIC_PID": "{{%PROLIFIC_PID%}}", "amp;Session_Id": "s"}
    names = ["PROLIFIC_PID", "SESSION_ID", "STUDY_ID"]
    assert filled_in(query, names) == {"PROLIFIC_PID": "Ann", "SESSION_ID": "s"}
