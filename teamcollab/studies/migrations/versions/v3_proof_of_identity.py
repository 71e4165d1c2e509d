"""An id alone no longer resumes: who began while it did, and what a withdrawn id may be shown."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    for table, name in [
        ("identities", "predates_return_codes"),
        ("withdrawals", "is_owed_debrief"),
    ]:
        op.add_column(
            table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.true())
        )
    op.add_column("withdrawals", sa.Column("proof", sa.Text(), nullable=True))
