"""Whether a round's controllers had trouble, so that a restart need not read every round again."""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"


def upgrade() -> None:
    op.add_column("sessions", sa.Column("is_troubled", sa.Boolean(), nullable=True))
