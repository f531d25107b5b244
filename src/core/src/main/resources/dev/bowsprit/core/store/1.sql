CREATE TABLE schema_version (version INTEGER PRIMARY KEY);

-- What is still to be done. A row goes when it is done, and stays with a reason when it is parked.
CREATE TABLE work (
  id SERIAL_KEY,
  pool TEXT NOT NULL,
  lane TEXT NOT NULL,
  owner TEXT NOT NULL,
  repo TEXT NOT NULL,
  item INTEGER NOT NULL,
  kind TEXT NOT NULL,
  cause TEXT NOT NULL,
  plugins TEXT NOT NULL,
  background INTEGER NOT NULL,
  since BIGINT NOT NULL,
  not_before BIGINT NOT NULL,
  attempts INTEGER NOT NULL DEFAULT 0,
  faults INTEGER NOT NULL DEFAULT 0,
  parked TEXT
);
CREATE INDEX work_by_lane ON work (lane, id);

-- Small facts that expire, such as which deliveries have been seen.
CREATE TABLE marks (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL,
  at BIGINT NOT NULL
);
CREATE INDEX marks_by_age ON marks (at);

-- Plugins' state. Item 0 is the repository itself.
CREATE TABLE memory (
  plugin TEXT NOT NULL,
  repo TEXT NOT NULL,
  item INTEGER NOT NULL,
  name BYTEWISE_TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (plugin, repo, item, name)
);

-- When each repository was first seen.
CREATE TABLE repositories (
  repo TEXT PRIMARY KEY,
  spelling TEXT NOT NULL,
  since BIGINT NOT NULL
);

-- The state, head and base of each item, as the plugins were last told of them.
CREATE TABLE items (
  repo TEXT NOT NULL,
  item INTEGER NOT NULL,
  head TEXT NOT NULL,
  subject TEXT NOT NULL,
  at BIGINT NOT NULL,
  PRIMARY KEY (repo, item)
);
CREATE INDEX items_by_head ON items (repo, head);
CREATE INDEX items_by_age ON items (at);

-- When a pull request was known to have a head commit or a base branch.
CREATE TABLE sightings (
  repo TEXT NOT NULL,
  item INTEGER NOT NULL,
  kind TEXT NOT NULL,
  value TEXT NOT NULL,
  at BIGINT NOT NULL,
  arrival BIGINT NOT NULL
);
CREATE INDEX sightings_by_item ON sightings (repo, item);
CREATE INDEX sightings_by_age ON sightings (at);

CREATE TABLE journal (
  id SERIAL_KEY,
  at BIGINT NOT NULL,
  repo TEXT NOT NULL,
  item INTEGER NOT NULL,
  cause TEXT NOT NULL,
  lines TEXT NOT NULL
);
CREATE INDEX journal_by_item ON journal (repo, item, id);
CREATE INDEX journal_by_age ON journal (at);

-- The live processes that share a PostgreSQL database, and what each of them works on.
CREATE TABLE replicas (
  id TEXT PRIMARY KEY,
  expires BIGINT NOT NULL
);
CREATE TABLE leases (
  name TEXT PRIMARY KEY,
  holder TEXT NOT NULL REFERENCES replicas ON DELETE CASCADE
);
