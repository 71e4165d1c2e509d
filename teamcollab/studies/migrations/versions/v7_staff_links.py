"""New links for wizards and fleets."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.add_column("studies", sa.Column("link_salts", sa.JSON(), nullable=True))
