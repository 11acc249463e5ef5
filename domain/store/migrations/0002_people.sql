-- +goose Up

-- A deactivated member has a row here instead of one in memberships, so no query can forget to leave them out.
CREATE TABLE deactivations (
  member_id TEXT NOT NULL REFERENCES members,
  workspace_id TEXT NOT NULL REFERENCES workspaces,
  role TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  PRIMARY KEY (member_id, workspace_id)
) STRICT;

CREATE INDEX memberships_by_workspace ON memberships (workspace_id, role);
CREATE INDEX sessions_by_member ON sessions (member_id);
CREATE INDEX sessions_by_former_hash ON sessions (former_hash);

CREATE TABLE invitations (
  id TEXT PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  workspace_id TEXT NOT NULL REFERENCES workspaces,
  invited_by TEXT NOT NULL REFERENCES members,
  role TEXT NOT NULL,
  email TEXT NOT NULL, -- empty if whoever has the link may use it
  created_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;

CREATE TABLE password_resets (
  member_id TEXT PRIMARY KEY REFERENCES members,
  hash TEXT NOT NULL UNIQUE,
  made_by TEXT NOT NULL, -- empty for the operator
  expires_at INTEGER NOT NULL
) STRICT;

-- Who a member is at an OpenID provider.
CREATE TABLE identities (
  issuer TEXT NOT NULL,
  subject TEXT NOT NULL,
  member_id TEXT NOT NULL REFERENCES members,
  PRIMARY KEY (issuer, subject),
  UNIQUE (member_id, issuer)
) STRICT;
