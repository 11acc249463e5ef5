-- +goose Up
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
