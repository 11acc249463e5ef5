-- +goose Up

-- An empty value leaves the choice to the browser.
CREATE TABLE preferences (
  member_id TEXT PRIMARY KEY REFERENCES members,
  language TEXT NOT NULL,
  theme TEXT NOT NULL
) STRICT;
