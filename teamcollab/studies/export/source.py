"""One study in its database, read in short queries: a long one would hold up SQLite's writer."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Engine, RowMapping, Select, Table, select

from teamcollab.protocol import InputError
from teamcollab.protocol.user_input.settings import did_you_mean, explain, quote
from teamcollab.studies import tables
from teamcollab.studies.plan import Plan


class Source:
    """With no name given, it is the database's only study."""

    def __init__(self, engine: Engine, name: str | None, is_brief: bool = False) -> None:
        self._engine = engine
        self.is_brief = is_brief
        self.name = self._chosen(name)
        self.frozen = sorted(self.rows(tables.definitions, study=self.name), key=_number)
        try:
            self.plans = {_number(row): Plan.model_validate(row["plan"]) for row in self.frozen}
        except ValidationError as error:
            raise InputError(f"the study's definition cannot be read: {explain(error)}") from None

    def rows(self, table: Table, **where: object) -> Sequence[RowMapping]:
        return self.query(select(table).filter_by(**where).order_by(*table.primary_key))

    def query(self, statement: Select[Any]) -> Sequence[RowMapping]:
        with self._engine.connect() as connection:
            return connection.execute(statement).mappings().all()

    def _chosen(self, name: str | None) -> str:
        names = sorted(str(row["name"]) for row in self.rows(tables.studies))
        if not names:
            raise InputError("the database holds no study; name the server's --data or --database")
        if name is None:
            if len(names) > 1:
                raise InputError(f"choose a study with --study: {', '.join(names)}")
            return names[0]
        if (wanted := name.strip().lower()) not in names:
            raise InputError(f"no study is called {quote(name)}: {did_you_mean(wanted, names)}")
        return wanted


def _number(row: RowMapping) -> int:
    return int(row["number"])
