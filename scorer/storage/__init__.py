"""Games in SQLite or PostgreSQL."""
