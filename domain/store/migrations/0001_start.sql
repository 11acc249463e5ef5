-- Times are milliseconds since 1970, and flags are 0 or 1.

{{if .Postgres}}
-- What queries use of SQLite's JSON: the elements of a list, and a member of an object. PostgreSQL's text cannot hold a NUL.
CREATE FUNCTION json_of(source TEXT) RETURNS json LANGUAGE sql IMMUTABLE
  AS $$ SELECT replace(replace(NULLIF(source, 'null'), '\\', '\u005c'), '\u0000', '\ufffd')::json $$;
CREATE FUNCTION json_each(list TEXT) RETURNS TABLE (value TEXT) LANGUAGE sql IMMUTABLE
  AS $$ SELECT json_array_elements_text(json_of(list)) $$;
CREATE FUNCTION json_member(object TEXT, name TEXT) RETURNS TEXT LANGUAGE sql IMMUTABLE
  AS $$ SELECT json_of(object) ->> name $$;
CREATE OPERATOR ->> (LEFTARG = TEXT, RIGHTARG = TEXT, FUNCTION = json_member);

-- What servers tell each other. It need not outlast a crash, so a transaction that writes nothing else waits for no disk.
CREATE UNLOGGED TABLE bulletins (number BIGINT PRIMARY KEY, body TEXT NOT NULL);

-- What every server must have alike.
CREATE TABLE agreements (name TEXT PRIMARY KEY, value TEXT NOT NULL);
{{end}}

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
{{if .Postgres}}
-- Else one page with thousands of children makes the planner expect as many under each.
ALTER TABLE pages ALTER COLUMN parent_id SET (n_distinct = -0.5);
{{end}}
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
CREATE INDEX commits_by_client ON commits (page_id, client, seq) WHERE client <> '';
CREATE INDEX commits_by_member ON commits (page_id, member_id, version) WHERE client = '';

CREATE TABLE snapshots (
  page_id TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
  version INTEGER NOT NULL,
  checksum INTEGER NOT NULL, -- CRC-32 of content
  content TEXT NOT NULL,
  PRIMARY KEY (page_id, version)
) STRICT;
{{if .Postgres}}
-- Typists would wait while a snapshot is compressed.
ALTER TABLE snapshots ALTER COLUMN content SET STORAGE EXTERNAL;
{{end}}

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
CREATE INDEX shadows_generating ON shadows (generating_until) WHERE generating_until > 0;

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
  version INTEGER NOT NULL, -- of the commit that last applied or reverted it, negated if it was undone while its block was gone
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

CREATE TABLE member_groups (
  id TEXT PRIMARY KEY,
  workspace_id TEXT NOT NULL REFERENCES workspaces,
  name TEXT NOT NULL,
  UNIQUE (workspace_id, name)
) STRICT;

CREATE TABLE group_members (
  member_id TEXT NOT NULL REFERENCES members,
  group_id TEXT NOT NULL REFERENCES member_groups ON DELETE CASCADE,
  PRIMARY KEY (member_id, group_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX group_members_by_group ON group_members (group_id);

-- The ids under which a member may be let in: their own, and those of their groups.
CREATE VIEW grantees (id, member_id) AS
  SELECT id, id FROM members UNION ALL SELECT group_id, member_id FROM group_members;

-- Who is let in to a restricted page.
CREATE TABLE grants (
  page_id TEXT NOT NULL,
  grantee_id TEXT NOT NULL, -- a member or a group
  PRIMARY KEY (page_id, grantee_id)
) STRICT, WITHOUT ROWID;

-- For each page, the restricted pages at or above it. A reader must be let in to all of them.
-- These rows and the grants outlast a page that is deleted for good, as runs and proposals may still tell of it.
CREATE TABLE guards (
  page_id TEXT NOT NULL,
  guard_id TEXT NOT NULL,
  PRIMARY KEY (page_id, guard_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX guards_by_guard ON guards (guard_id);

-- Triggers keep guards in step with the tree, so that no code that makes or moves a page can leave it open.
{{define "new"}}
  INSERT INTO guards SELECT NEW.id, guard_id FROM guards WHERE page_id = NEW.parent_id ON CONFLICT DO NOTHING;
{{end}}
{{define "is guarded"}}OLD.parent_id <> NEW.parent_id AND EXISTS (SELECT 1 FROM guards WHERE page_id IN (NEW.id, NEW.parent_id)){{end}}
{{define "subtree"}}
    WITH RECURSIVE moved (id) AS (
      SELECT NEW.id UNION SELECT pages.id FROM moved CROSS JOIN pages WHERE parent_id = moved.id AND workspace_id = NEW.workspace_id)
    SELECT id FROM moved
{{end}}
{{define "moved"}}
  DELETE FROM guards
  WHERE guard_id IN (SELECT guard_id FROM guards WHERE page_id = NEW.id AND guard_id <> NEW.id) AND page_id IN ({{template "subtree"}});
  INSERT INTO guards SELECT below.id, guard_id FROM guards CROSS JOIN ({{template "subtree"}}) below WHERE page_id = NEW.parent_id;
{{end}}
{{if .Postgres}}
CREATE FUNCTION guard_new_page() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {{template "new"}} RETURN NULL; END $$;
CREATE TRIGGER guard_new_page AFTER INSERT ON pages FOR EACH ROW EXECUTE FUNCTION guard_new_page();
CREATE FUNCTION guard_moved_page() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  IF {{template "is guarded"}} THEN {{template "moved"}} END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER guard_moved_page AFTER UPDATE OF parent_id ON pages FOR EACH ROW EXECUTE FUNCTION guard_moved_page();
{{else}}
CREATE TRIGGER guard_new_page AFTER INSERT ON pages BEGIN {{template "new"}} END;
CREATE TRIGGER guard_moved_page AFTER UPDATE OF parent_id ON pages WHEN {{template "is guarded"}} BEGIN {{template "moved"}} END;
{{end}}

-- The pages, beside its own, on which a file's address was written.
CREATE TABLE attachment_uses (
  attachment_id TEXT NOT NULL REFERENCES attachments ON DELETE CASCADE,
  page_id TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
  lent INTEGER NOT NULL, -- whether the first to write it there could open the file, so that the page's readers may
  PRIMARY KEY (attachment_id, page_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX attachment_uses_by_page ON attachment_uses (page_id);

CREATE TABLE shares (
  page_id TEXT PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
  key TEXT NOT NULL UNIQUE, -- the secret in its address
  with_children INTEGER NOT NULL,
  member_id TEXT NOT NULL REFERENCES members,
  created_at INTEGER NOT NULL
) STRICT;

-- Every title that a page has had, under every parent, so that a link by title outlives a rename or a move.
CREATE TABLE page_names (
  id INTEGER PRIMARY KEY,
  page_id TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
  workspace_id TEXT NOT NULL,
  name TEXT NOT NULL, -- the title, folded
  parent_id TEXT NOT NULL,
  by_rename INTEGER NOT NULL,
  taken_at INTEGER NOT NULL,
  left_at INTEGER NOT NULL -- 0 for the present one
) STRICT;
CREATE INDEX page_names_by_name ON page_names (workspace_id, name, left_at, page_id);
CREATE INDEX page_names_by_page ON page_names (page_id, left_at);

-- When a page first held a link by title.
CREATE TABLE named_links (
  page_id TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
  target TEXT NOT NULL,
  written_at INTEGER NOT NULL,
  PRIMARY KEY (page_id, target)
) STRICT, WITHOUT ROWID;

CREATE TABLE favourites (
  member_id TEXT NOT NULL REFERENCES members,
  page_id TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
  created_at INTEGER NOT NULL,
  PRIMARY KEY (member_id, page_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX favourites_by_page ON favourites (page_id);

CREATE TABLE visits (
  member_id TEXT NOT NULL REFERENCES members,
  page_id TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
  turn INTEGER NOT NULL, -- counts the member's visits
  PRIMARY KEY (member_id, page_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX visits_by_turn ON visits (member_id, turn);
CREATE INDEX visits_by_page ON visits (page_id);

CREATE INDEX pages_that_are_templates ON pages (workspace_id, title) WHERE is_template = 1;
CREATE INDEX attachments_by_hash ON attachments (hash);
CREATE INDEX proposals_by_page ON proposals (page_id);
CREATE INDEX changes_by_page ON changes (page_id);
-- Ids are unique within a page, so that a snapshot can be restored beside its original.

CREATE TABLE threads (
  page_id TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
  id TEXT NOT NULL,
  quote TEXT NOT NULL,
  version INTEGER NOT NULL, -- of the page when the thread began
  anchor TEXT NOT NULL, -- JSON: where it was at that version
  resolved_by TEXT NOT NULL, -- a name; empty while it is open
  PRIMARY KEY (page_id, id)
) STRICT;

-- Where a page's threads were when they were last read. Without it they are followed from their beginning.
CREATE TABLE anchors (
  page_id TEXT PRIMARY KEY REFERENCES pages ON DELETE CASCADE,
  version INTEGER NOT NULL,
  anchors TEXT NOT NULL -- JSON, by thread
) STRICT;

CREATE TABLE comments (
  page_id TEXT NOT NULL,
  thread_id TEXT NOT NULL,
  position INTEGER NOT NULL,
  id TEXT NOT NULL, -- the first of a thread has the thread's
  member_id TEXT NOT NULL, -- empty if it was restored and its author cannot be vouched for
  author TEXT NOT NULL,
  author_email TEXT NOT NULL,
  agent TEXT NOT NULL,
  body TEXT NOT NULL,
  mentions TEXT NOT NULL, -- JSON list of the names that follow an @
  run_id TEXT NOT NULL, -- that staged an edit for it, or empty
  created_at INTEGER NOT NULL,
  edited_at INTEGER NOT NULL,
  PRIMARY KEY (page_id, thread_id, position),
  UNIQUE (page_id, id),
  FOREIGN KEY (page_id, thread_id) REFERENCES threads ON DELETE CASCADE
) STRICT;

CREATE TABLE notifications (
  page_id TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
  comment_id TEXT NOT NULL, -- empty for a mention in the page
  block_id TEXT NOT NULL, -- of a mention in the page
  member_id TEXT NOT NULL,
  reason TEXT NOT NULL,
  by_id TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  read_at INTEGER NOT NULL,
  PRIMARY KEY (page_id, comment_id, block_id, member_id)
) STRICT;
CREATE INDEX notifications_by_member ON notifications (member_id, read_at, page_id);

-- An empty value leaves the choice to the browser.
CREATE TABLE preferences (
  member_id TEXT PRIMARY KEY REFERENCES members,
  language TEXT NOT NULL,
  theme TEXT NOT NULL
) STRICT;

CREATE TABLE imports (
  id TEXT PRIMARY KEY,
  workspace_id TEXT NOT NULL REFERENCES workspaces,
  member_id TEXT NOT NULL REFERENCES members,
  agent TEXT NOT NULL,
  token_id TEXT NOT NULL, -- empty for the person
  name TEXT NOT NULL,
  stem TEXT NOT NULL, -- the name as it is compared with those of earlier imports
  parent_id TEXT NOT NULL,
  products TEXT NOT NULL, -- JSON list
  status TEXT NOT NULL,
  cause TEXT NOT NULL, -- why it failed
  shadow_id TEXT NOT NULL,
  unchanged INTEGER NOT NULL, -- how many pages it found as they should be
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX imports_by_workspace ON imports (workspace_id, created_at);
CREATE INDEX imports_by_status ON imports (status);

-- The pages that an import made or changed. An agent's may be only proposed, so page_id refers to nothing.
CREATE TABLE imported_pages (
  import_id TEXT NOT NULL REFERENCES imports ON DELETE CASCADE,
  page_id TEXT NOT NULL,
  position INTEGER NOT NULL,
  source_id TEXT NOT NULL, -- shared by all imports of one folder; empty if the key lasts from export to export
  key TEXT NOT NULL,
  file_hash TEXT NOT NULL,
  title_hash TEXT NOT NULL,
  created INTEGER NOT NULL,
  PRIMARY KEY (import_id, page_id)
) STRICT, WITHOUT ROWID;

-- What a changed file read as, which its next change is merged from. For a page that was made, that is its first version.
CREATE TABLE import_updates (
  import_id TEXT NOT NULL REFERENCES imports ON DELETE CASCADE,
  page_id TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
  version INTEGER NOT NULL, -- of the commit that merged it; 0 if there was none
  old_title TEXT NOT NULL, -- empty unless it renamed the page
  content TEXT NOT NULL,
  PRIMARY KEY (import_id, page_id)
) STRICT;
CREATE INDEX import_updates_by_page ON import_updates (page_id);

CREATE TABLE import_notes (
  id INTEGER PRIMARY KEY,
  import_id TEXT NOT NULL REFERENCES imports ON DELETE CASCADE,
  kind TEXT NOT NULL,
  file TEXT NOT NULL,
  page_id TEXT NOT NULL,
  cause TEXT NOT NULL,
  items TEXT NOT NULL -- JSON list
) STRICT;
CREATE INDEX import_notes_by_import ON import_notes (import_id, kind);

-- The files of the pages that agents have proposed, which are on disk but are no attachments yet.
CREATE VIEW proposed_files AS
  SELECT file.value ->> 'sha256' AS hash FROM changes, json_each(changes.page_change ->> 'files') file WHERE status IN ('pending', 'conflict');
