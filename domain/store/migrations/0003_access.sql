-- +goose Up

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
-- +goose StatementBegin
CREATE TRIGGER guard_new_page AFTER INSERT ON pages BEGIN
  INSERT INTO guards SELECT NEW.id, guard_id FROM guards WHERE page_id = NEW.parent_id ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER guard_moved_page AFTER UPDATE OF parent_id ON pages
WHEN OLD.parent_id <> NEW.parent_id AND EXISTS (SELECT 1 FROM guards WHERE page_id IN (NEW.id, NEW.parent_id)) BEGIN
  DELETE FROM guards
  WHERE guard_id IN (SELECT guard_id FROM guards WHERE page_id = NEW.id AND guard_id <> NEW.id) AND page_id IN (
    WITH RECURSIVE moved (id) AS (
      SELECT NEW.id UNION SELECT pages.id FROM moved CROSS JOIN pages WHERE parent_id = moved.id AND workspace_id = NEW.workspace_id)
    SELECT id FROM moved);
  INSERT INTO guards SELECT below.id, guard_id FROM guards CROSS JOIN (
    WITH RECURSIVE moved (id) AS (
      SELECT NEW.id UNION SELECT pages.id FROM moved CROSS JOIN pages WHERE parent_id = moved.id AND workspace_id = NEW.workspace_id)
    SELECT id FROM moved) below
  WHERE page_id = NEW.parent_id;
END;
-- +goose StatementEnd

-- The pages, beside its own, to which a file was copied by someone who could open it.
CREATE TABLE attachment_uses (
  attachment_id TEXT NOT NULL REFERENCES attachments ON DELETE CASCADE,
  page_id TEXT NOT NULL REFERENCES pages ON DELETE CASCADE,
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
