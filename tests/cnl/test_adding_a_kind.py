"""The declaration in docs/language.md, added to a copy of the package, is all that a kind needs."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.controllers.llm.conftest import endpoint  # noqa: F401

ROOT = Path(__file__).parents[2]


def test_a_declaration_is_all_that_a_new_kind_needs(tmp_path, endpoint):  # noqa: F811
    page = (ROOT / "docs/language.md").read_text()
    (declaration,) = re.findall(r"```python\n(@declare.*?)```", page, re.DOTALL)
    shutil.copytree(
        ROOT / "teamcollab", tmp_path / "teamcollab", ignore=shutil.ignore_patterns("static")
    )
    with (tmp_path / "teamcollab/cnl/kinds/orders.py").open("a") as file:
        file.write(declaration)
    endpoint.script = lambda request: {"skill": "finish", "say": "Yes", "to": "A"}

    program = f"import sys; sys.path.append({str(ROOT)!r}); "
    program += "from tests.cnl.test_adding_a_kind import use_guard; use_guard()"
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)

    before, after = endpoint.requests
    assert "guard object 1" not in before.prompt
    assert "guard object 1" in after.prompt
    assert "Guard object <object>" in after.briefing.splitlines()


def use_guard():
    """Runs against the copy. A person gives the new order to a language model."""
    from pydantic import TypeAdapter

    from teamcollab import cnl
    from teamcollab.cnl.commlang import MissionCodec
    from teamcollab.protocol import Say, Seat
    from teamcollab.recording import verify
    from teamcollab.recording.tables.plain import export_recordings
    from teamcollab.server.typescript.generator import generate
    from teamcollab.session import Session
    from teamcollab.world import load_scenario
    from tests.recording.tables.reading import Export

    order = cnl.Guard(1, to="B")
    assert cnl.parse("B, could you watch over box 1?") == order
    assert TypeAdapter(cnl.Message).validate_python(vars(order)) == order
    codec = MissionCodec(robots="AB", objects=2, rooms=1, width=9, height=9)
    assert codec.decode(codec.encode([order])) == (order,)
    pages = generate()
    assert 'kind: "guard"' in pages["messages.ts"]
    assert re.search(r'guard: .*"request": true', pages["kinds.ts"])

    scenario = load_scenario("quick", {"robots": 2, "communication_radius": None})
    seats = [Seat(kind="human"), Seat(controller="llm", options={"interval_s": 0})]
    with Path("session.jsonl").open("w") as file:
        session = Session(scenario, "1", seats, write=file.write)
        for tick in range(60):
            if tick == 30:
                session.submit("A", Say(cnl.render(order)))
            session.step()
        session.stop()
    assert verify(Path("session.jsonl")).outcome == "match"
    export_recordings([Path("session.jsonl")], Path("tables"))
    export = Export(Path("tables"))
    assert export.values("orders", "kind", "reply", "carried_out") == [("guard", "accepted", None)]
    assert "guard" in export.columns["orders", "kind"]["description"]
