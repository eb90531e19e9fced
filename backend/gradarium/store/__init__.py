"""What outlives the server: SQLite and files, under the data directory."""
