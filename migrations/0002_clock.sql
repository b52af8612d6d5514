-- Scripts are written for SQLite, and `bot/servers/postgres.py` changes their types for PostgreSQL.

-- One row, from which a process learns what the others have changed.
--   revision   counts moderators' writes. A server's own `revision` is this count at its last one.
--   forgotten  counts the servers whose data was deleted, since those leave no row.
--   restored   changes with each restore.
--   origin     is set when the data is first made, and goes with it into backups and out of them.
CREATE TABLE clock (
    revision INTEGER NOT NULL,
    forgotten INTEGER NOT NULL,
    restored TEXT NOT NULL,
    origin TEXT NOT NULL
);
INSERT INTO clock VALUES (0, 0, '', CAST(random() AS TEXT));

UPDATE servers SET revision = 0;
CREATE INDEX servers_by_revision ON servers (revision);
