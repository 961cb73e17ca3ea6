"""Opening SQLite or PostgreSQL as an `eventsourcing` recorder."""
