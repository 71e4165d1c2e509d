"""What set a probe off."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.add_column("probe_askings", sa.Column("trigger_tick", sa.Integer(), nullable=True))
    op.add_column("probe_askings", sa.Column("trigger_by", sa.Text(), nullable=True))
