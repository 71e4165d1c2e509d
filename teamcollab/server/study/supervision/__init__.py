"""What runs beside a study's session, on its host. It knows no roster and no database."""
