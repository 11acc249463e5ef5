-- +goose Up
-- Times are milliseconds since 1970.

CREATE TABLE workspaces (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE members (
  id TEXT PRIMARY KEY,
  email TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  password_hash TEXT NOT NULL, -- empty for someone who signs in only through a provider
  email_proved INTEGER NOT NULL DEFAULT 0,
  created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE memberships (
  member_id TEXT NOT NULL REFERENCES members,
  workspace_id TEXT NOT NULL REFERENCES workspaces,
  role TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  PRIMARY KEY (member_id, workspace_id)
) STRICT;

CREATE TABLE sessions (
  id TEXT PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  former_hash TEXT NOT NULL, -- of the secret that it had until rotated_at
  member_id TEXT NOT NULL REFERENCES members,
  address TEXT NOT NULL,
  user_agent TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  seen_at INTEGER NOT NULL,
  rotated_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;

CREATE TABLE tokens (
  id TEXT PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  member_id TEXT NOT NULL REFERENCES members,
  name TEXT NOT NULL, -- the agent's, or a personal token's label
  for_agent INTEGER NOT NULL,
  allowed TEXT NOT NULL, -- JSON list of the writes that are switched on
  created_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL, -- 0 for never
  used_at INTEGER NOT NULL
) STRICT;

CREATE TABLE assistant_switches (
  member_id TEXT NOT NULL REFERENCES members,
  workspace_id TEXT NOT NULL REFERENCES workspaces,
  allowed TEXT NOT NULL,
  PRIMARY KEY (member_id, workspace_id)
) STRICT;

CREATE TABLE idempotency_keys (
  workspace_id TEXT NOT NULL REFERENCES workspaces,
  member_id TEXT NOT NULL,
  token_id TEXT NOT NULL, -- empty for the person
  key TEXT NOT NULL,
  request_hash TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  reply TEXT NOT NULL,
  PRIMARY KEY (workspace_id, member_id, token_id, key)
) STRICT;
CREATE INDEX idempotency_keys_by_age ON idempotency_keys (created_at);

CREATE TABLE pages (
  id TEXT PRIMARY KEY,
  workspace_id TEXT NOT NULL REFERENCES workspaces,
  parent_id TEXT NOT NULL, -- empty at the top
  position INTEGER NOT NULL,
  title TEXT NOT NULL,
  icon TEXT NOT NULL DEFAULT '', -- an emoji
  is_template INTEGER NOT NULL DEFAULT 0,
  created_at INTEGER NOT NULL,
  trashed_with TEXT NOT NULL DEFAULT '', -- the page whose deletion took this one
  trashed_at INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX pages_by_parent ON pages (workspace_id, parent_id, position, id);
CREATE INDEX pages_by_age ON pages (workspace_id, created_at, id);
CREATE INDEX pages_in_trash ON pages (trashed_with) WHERE trashed_with <> '';

CREATE TABLE attachments (
  id TEXT PRIMARY KEY,
  page_id TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
  member_id TEXT NOT NULL,
  name TEXT NOT NULL,
  hash TEXT NOT NULL, -- SHA-256, which names the file in the data folder
  size INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX attachments_by_page ON attachments (page_id);

CREATE TABLE commits (
  page_id TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
  version INTEGER NOT NULL,
  origin TEXT NOT NULL,
  action TEXT NOT NULL,
  member_id TEXT NOT NULL,
  run_id TEXT NOT NULL,
  client TEXT NOT NULL,
  seq INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  blocks TEXT NOT NULL, -- the ids of those that it wrote or removed, parted by spaces
  checksum INTEGER NOT NULL, -- CRC-32 of steps
  steps TEXT NOT NULL,
  PRIMARY KEY (page_id, version)
) STRICT, WITHOUT ROWID;
CREATE INDEX commits_by_run ON commits (run_id) WHERE run_id <> '';

CREATE INDEX commits_by_client ON commits (page_id, client, seq);

CREATE TABLE snapshots (
  page_id TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
  version INTEGER NOT NULL,
  checksum INTEGER NOT NULL, -- CRC-32 of content
  content TEXT NOT NULL,
  PRIMARY KEY (page_id, version)
) STRICT;

CREATE TABLE version_names (
  page_id TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
  version INTEGER NOT NULL,
  name TEXT NOT NULL,
  PRIMARY KEY (page_id, version)
) STRICT;

CREATE TABLE runs (
  id TEXT PRIMARY KEY,
  workspace_id TEXT NOT NULL REFERENCES workspaces,
  member_id TEXT NOT NULL REFERENCES members,
  agent TEXT NOT NULL,
  token_id TEXT NOT NULL, -- empty for the assistant
  session_id TEXT NOT NULL,
  message_id TEXT NOT NULL,
  request TEXT NOT NULL,
  page_id TEXT NOT NULL,
  scope TEXT NOT NULL, -- JSON list of block ids, or null for no limit
  mode TEXT NOT NULL,
  intent TEXT NOT NULL,
  route TEXT NOT NULL,
  model TEXT NOT NULL,
  model_ms REAL NOT NULL,
  apply_ms REAL NOT NULL,
  total_ms REAL NOT NULL,
  created_at INTEGER NOT NULL,
  model_calls INTEGER NOT NULL,
  input_tokens INTEGER NOT NULL,
  output_tokens INTEGER NOT NULL,
  parent_id TEXT NOT NULL, -- the run that it goes on from, or empty
  extras TEXT NOT NULL
) STRICT;
CREATE INDEX runs_by_session ON runs (member_id, session_id, created_at);

CREATE TABLE run_events (
  run_id TEXT NOT NULL REFERENCES runs,
  position INTEGER NOT NULL,
  event TEXT NOT NULL,
  PRIMARY KEY (run_id, position)
) STRICT;

-- A run that has stopped for a person's decision on a shadow.
CREATE TABLE run_pauses (
  run_id TEXT PRIMARY KEY REFERENCES runs,
  shadow_id TEXT NOT NULL UNIQUE,
  state TEXT NOT NULL,
  resumed_by TEXT NOT NULL -- the run that went on from it, or empty
) STRICT;

CREATE TABLE shadows (
  id TEXT PRIMARY KEY,
  run_id TEXT NOT NULL REFERENCES runs,
  revision INTEGER NOT NULL,
  generating_until INTEGER NOT NULL,
  expires_at INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX shadows_by_run ON shadows (run_id);

CREATE TABLE proposals (
  id TEXT PRIMARY KEY,
  shadow_id TEXT NOT NULL REFERENCES shadows,
  page_id TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
  base_version INTEGER NOT NULL,
  steps TEXT NOT NULL,
  position INTEGER NOT NULL
) STRICT;
CREATE INDEX proposals_by_shadow ON proposals (shadow_id);

CREATE TABLE changes (
  id TEXT PRIMARY KEY,
  shadow_id TEXT NOT NULL REFERENCES shadows,
  position INTEGER NOT NULL,
  page_id TEXT NOT NULL, -- may be a page that the change itself creates
  proposal_id TEXT NOT NULL,
  block_id TEXT NOT NULL,
  kind TEXT NOT NULL,
  status TEXT NOT NULL,
  reason TEXT NOT NULL,
  decided_by TEXT NOT NULL,
  version INTEGER NOT NULL, -- of the commit that last applied or reverted it
  undone INTEGER NOT NULL,
  page_change TEXT NOT NULL, -- JSON, null unless kind is document
  before_text TEXT NOT NULL,
  after_text TEXT NOT NULL,
  content TEXT NOT NULL -- of the page that it creates
) STRICT;
CREATE INDEX changes_by_shadow ON changes (shadow_id, position);
CREATE INDEX changes_undecided ON changes (page_id, shadow_id) WHERE status IN ('pending', 'conflict');

CREATE TABLE models (
  workspace_id TEXT PRIMARY KEY REFERENCES workspaces,
  provider TEXT NOT NULL,
  url TEXT NOT NULL,
  model TEXT NOT NULL,
  sealed_key TEXT NOT NULL -- encrypted under the server's secret; empty if there is no key
) STRICT;

CREATE TABLE audit (
  id INTEGER PRIMARY KEY,
  workspace_id TEXT NOT NULL REFERENCES workspaces,
  member_id TEXT NOT NULL,
  agent TEXT NOT NULL,
  operation TEXT NOT NULL,
  page_id TEXT NOT NULL,
  run_id TEXT NOT NULL,
  outcome TEXT NOT NULL,
  detail TEXT NOT NULL DEFAULT '', -- whom or what it was done to, if not a page
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX audit_by_workspace ON audit (workspace_id, id);
