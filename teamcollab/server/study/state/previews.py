"""A study to walk through alone, in a database of its own that is never kept."""

from sqlalchemy import StaticPool, create_engine

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import did_you_mean, quote
from teamcollab.server.study.state.roster import Roster
from teamcollab.server.study.state.write_queue import WriteQueue
from teamcollab.studies import tables
from teamcollab.studies.database import Database
from teamcollab.studies.definition import OUTCOMES, Endings, Ids
from teamcollab.studies.freezing import freeze
from teamcollab.studies.layers import crossed
from teamcollab.studies.plan import Plan

PARAMETER = "preview"


def preview_roster(plan: Plan, condition: str | None) -> Roster:
    """It starts with `condition`. AI takes the other people's seats at once."""
    names = list(crossed(plan.definition))
    if (first := (condition or names[0]).lower()) not in names:
        raise InputError(f"condition: there is no {quote(first)}: {did_you_mean(first, names)}")
    study = plan.definition
    at_once = {"groups": "automatic", "hold_start": False, "timeout_s": 0, "on_timeout": "fill"}
    unpaid = {"code": "PREVIEW", "redirect": None}
    endings = {name: getattr(study.endings, name).model_copy(update=unpaid) for name in OUTCOMES}
    changes = {
        "ids": Ids(parameter=(PARAMETER,), keep=()),
        "lobby": study.lobby.model_copy(update=at_once),
        "endings": Endings(**endings),
    }
    plan = plan.model_copy(update={"definition": study.model_copy(update=changes)})
    engine = create_engine(
        "sqlite://", poolclass=StaticPool, connect_args={"check_same_thread": False}
    )
    tables.metadata.create_all(engine)
    database = Database(engine)
    roster = Roster(plan, database.run_now(lambda each: freeze(each, plan)), WriteQueue(database))
    design = roster.design
    design.cells = [next(each for each in design.cells if design.round(each, 1).condition == first)]
    return roster
