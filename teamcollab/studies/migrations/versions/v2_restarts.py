"""What a restart must not lose: timers, response times, and which data folder is in use."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "timers",
        sa.Column("study", sa.Text(), nullable=False),
        sa.Column("readings", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["study"], ["studies.name"]),
        sa.PrimaryKeyConstraint("study"),
    )
    op.create_table(
        "data_folders",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("starts", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.add_column("probe_answers", sa.Column("response_s", sa.Float(), nullable=True))
