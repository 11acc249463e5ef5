-- +goose Up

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
CREATE INDEX import_notes_by_import ON import_notes (import_id, kind, file);

-- The files of the pages that agents have proposed, which are on disk but are no attachments yet.
CREATE VIEW proposed_files AS
  SELECT file.value ->> 'sha256' AS hash FROM changes, json_each(changes.page_change, '$.files') file WHERE status IN ('pending', 'conflict');
