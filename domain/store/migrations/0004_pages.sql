-- +goose Up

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
