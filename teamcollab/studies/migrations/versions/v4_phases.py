"""A round's phase, and each try at a quiz."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("sessions", sa.Column("phase", sa.Text(), nullable=True))
    op.create_table(
        "quiz_attempts",
        sa.Column("participant_id", sa.Text(), sa.ForeignKey("participants.id"), primary_key=True),
        sa.Column("step", sa.Text(), primary_key=True),
        sa.Column("attempt", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("question", sa.Text(), primary_key=True),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.Column("is_right", sa.Boolean(), nullable=False),
        sa.Column("submitted_at", sa.DateTime(), nullable=False),
    )
