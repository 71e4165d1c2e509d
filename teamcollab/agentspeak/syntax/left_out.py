"""The parts of Jason that a program may not use, so that each is refused by its name."""

from itertools import pairwise

from lark import Token

from teamcollab.agentspeak.errors import left_out

OPERATORS = {
    "|&|": "parallel steps (|&|)",
    "|||": "parallel steps (|||)",
    "::": "namespaces (::)",
    "<:": "goal conditions (<:)",
    "^!": "meta-events (^!goal)",
    "^?": "meta-events (^?goal)",
}

_ACTIONS = """
    add_nested_source add_plan all_names asserta assertz clone copy_term create_agent
    current_intention date df_deregister df_register df_search df_subscribe done
    drop_future_intention include intention kill_agent list_files list_plans list_rules log
    namespace namespace_get_prop namespace_set_prop nano_time perceive plan_label print_unifier
    printf puts relevant_plan relevant_plans relevant_rules remove_plan remove_source_annot
    rename_apart resume save_agent set_random_seed signal stopMAS suspend suspended time verbose
    version
"""
_WORDS = {
    **{f".{name}": f"the internal action .{name}" for name in _ACTIONS.split()},
    "system.time": "the function system.time",
    # Jason gives these names a meaning, so here they would silently do nothing.
    "kqml_received": "plans for kqml_received",
    "hard_deadline": "deadlines on goals (hard_deadline)",
    **{f"jag_{name}": f"the event jag_{name}" for name in ("sleeping", "awaking", "shutting_down")},
}
_COLLECTIONS = (".set.", ".map.", ".queue.")


def refused_word(token: Token, before: list[Token]) -> str | None:
    """`before` is the clause so far."""
    if token in _WORDS:
        return left_out(_WORDS[token])
    if token.startswith(_COLLECTIONS):
        return left_out(f"sets, maps and queues ({token[:40]})")
    if before == ["{"] and token.type == "ATOM" and token != "include":
        return f'{left_out(f"the directive {token[:40]}")}; it has only {{ include("file.asl") }}'
    if before[-1:] == ["~"] and token.type == "VARIABLE":
        return left_out("~ before a variable")
    return None


def refused_brackets(
    found: Token, clause: list[Token], opened: list[Token]
) -> tuple[Token, str] | None:
    """The bracket that made the parser stop at `found`, if any did, and the refusal."""
    for before, token in pairwise(clause):
        if not opened or token is not opened[-1]:
            continue
        is_term = token == "{" and before not in (")", "else")
        if is_term and (token is clause[-1] or found in (":", "<-", ";")):
            return token, left_out("plans, steps and rules as terms, written in { }")
        if token == "(" and before in ("<-", ";", "{") and found in ("!", "!!", "?", ";"):
            return token, left_out("parallel steps, and so steps grouped in ( )")
    if clause[:2] == ["{", "include"] and found == ",":
        return found, left_out("namespaces, and so an include into one")
    if clause == ["{"] and found in ("+", "-", "@"):
        return clause[0], left_out("sub-plans, written in { }")
    is_in_head = clause and clause[0] in ("+", "-", "@") and "<-" not in clause and not opened
    if found == "{" and is_in_head:
        return found, f"{left_out('sub-plans, written in { }')}; a plan's steps follow <-"
    return None
