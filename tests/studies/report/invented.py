"""An export with whatever data a test wants, written by the export's own tables."""

import json
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

from teamcollab.controllers import Registry
from teamcollab.recording.tables.bundle import open_bundle
from teamcollab.recording.tables.session import SESSION_TABLES
from teamcollab.studies.assignment import Design
from teamcollab.studies.export.answers import questions
from teamcollab.studies.export.rows import STUDY_TABLES, IdentityRow
from teamcollab.studies.loading import load_study
from teamcollab.studies.path import StudyPath

KINDS = {kind.table: kind for kind in (*STUDY_TABLES, *SESSION_TABLES, IdentityRow)}
START = datetime(2026, 1, 1, tzinfo=UTC)
TRUST = ["competent", "accurate", "calibrated", "dependable", "rely", "doubt_reversed", "again"]


class Invented:
    """Each group does the whole study without a fault, unless a test then edits its `rows`."""

    def __init__(self, *files):
        self.plans = {n: load_study(file, Registry()) for n, file in enumerate(files, 1)}
        self.rows = {table: [] for table in KINDS}
        self.random = Random(1)
        self._numbers = count(1)

    def add(self, table, **cells):
        assert cells.keys() <= KINDS[table].model_fields.keys()
        self.rows[table].append(cells)

    def edit(self, table, where, **cells):
        found = [row for row in self.rows[table] if where.items() <= row.items()]
        assert found
        assert cells.keys() <= KINDS[table].model_fields.keys()
        for row in found:
            row |= cells

    def group(self, cell, *people, trust=None, quality=None, definition=1, left_at=None):
        """`trust` gives a person's answers after a round, and `quality` the round's."""
        plan, group = self.plans[definition], f"g{next(self._numbers)}"
        self.add("groups", group_id=group, cell=cell, status="finished", filled=False)
        stops = StudyPath(plan, cell).stops
        stops = stops[: [stop.key for stop in stops].index(left_at or "end") + 1]
        rounds = {each.number: each for each in Design(plan).rounds(cell)}
        for stop in stops:
            if stop.kind == "round":
                planned = rounds[stop.round]
                score = quality(planned) if quality else self.random.uniform(0.2, 0.8)
                self._round(group, people, planned, score, is_whole=stop.key != left_at)
        for person in people:
            self.add("identities", participant_id=person, recruitment_id=f"secret-{person}")
            self.add(
                "participants",
                participant_id=person,
                definition=definition,
                group_id=group,
                cell=cell,
                step=stops[-1].key,
                withdrawn=False,
                dropouts=0,
                consented_at=START,
                ended_at=START + timedelta(minutes=len(stops)),
                outcome="abandoned" if left_at else "completed",
                bonus=0.5,
            )
            for minute, stop in enumerate(stops):
                moment = START + timedelta(minutes=minute)
                self.add("steps", participant_id=person, step=stop.key, entered_at=moment)
                if stop.survey == "trust" and stop.key != left_at:
                    given = trust(person, rounds[stop.round]) if trust else self._varied()
                    answers = dict(zip(TRUST, given, strict=True))
                    self.answer(person, stop, answers, f"{group}-{stop.round}")
        return group

    def answer(self, person, stop, answers, session=None):
        for name, value in answers.items():
            question, _, item = name.partition(".")
            self.add(
                "survey_answers",
                participant_id=person,
                step=stop.key,
                survey=stop.survey,
                stage=stop.stage,
                round=stop.round,
                session_id=session,
                question=question,
                item=item,
                value=value,
            )

    def write(self, out, simulated=False):
        with open_bundle(out, KINDS.values(), simulated) as bundle:
            for table, rows in self.rows.items():
                blank = dict.fromkeys(KINDS[table].model_fields)
                for cells in rows:
                    bundle.sheets.add(KINDS[table].model_construct(**blank | cells))
            for number, plan in self.plans.items():
                for row in questions(number, plan):
                    bundle.sheets.add(row)
            frozen = {n: plan.model_dump(mode="json") for n, plan in self.plans.items()}
            study = {"study": self.plans[1].definition.name, "definitions": frozen}
            (bundle.folder / "study.json").write_text(json.dumps(study))
        return out

    def _varied(self):
        return self.random.sample(range(1, 8), 7)

    def _round(self, group, people, planned, quality, is_whole):
        session = {"session_id": f"{group}-{planned.number}"}
        self.add(
            "sessions",
            **session,
            group_id=group,
            round=planned.number,
            condition=planned.condition,
            phase=planned.phase,
            practice=planned.is_practice,
            quality=quality,
            status="finished" if is_whole else "broke_up",
            elapsed_s=300 - 100 * quality,
        )
        self.add("fluency", **session, person_idle=quality / 2)
        for robot, person in zip("ABC", people, strict=False):
            self.add("seats", **session, robot=robot, participant_id=person, person_s=100)
            for probe in planned.setup.probes:
                for question in probe.questions:
                    self.add(
                        "probe_answers",
                        **session,
                        participant_id=person,
                        probe=probe.name,
                        occurrence=1,
                        outcome="answered",
                        question=question.name,
                        response_s=30,
                        value=self.random.randint(*question.scale),
                    )
