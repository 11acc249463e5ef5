package workspace

import (
	"bytes"
	"regexp"

	"stet/domain/store"
)

// fileAddress finds a file's id in the JSON of an image, a link, or a step that sets the address of one.
var fileAddress = regexp.MustCompile(`^"(?:src|href|value)":"/files/(\w{1,40})/`)

// seenAttachmentIn is the condition that a row of attachments is on a page in a member's sight: its own, or one that it was copied to.
func seenAttachmentIn(workspace string) string {
	return ` EXISTS (SELECT 1 FROM (SELECT attachments.page_id AS id UNION ALL SELECT page_id FROM attachment_uses WHERE attachment_id = attachments.id AND lent = 1) holders
		CROSS JOIN pages WHERE pages.id = holders.id AND workspace_id = ` + workspace + ` AND` + Unhidden("pages.id") + `) `
}

// NoteFiles lets a page's readers open the files that a member has just put on it, given the JSON of that content or of its steps.
// Whoever writes an address on a page first must be able to open the file. So planting one gains nothing, even once another member has edited it.
func NoteFiles(tx *store.Tx, memberID, pageID string, written []byte) error {
	const mark = `":"/files/`
	for from := 0; ; from += len(mark) {
		at := bytes.Index(written[from:], []byte(mark))
		if at < 0 {
			return nil
		}
		from += at
		found := fileAddress.FindSubmatch(written[max(0, bytes.LastIndexByte(written[:from], '"')):])
		if found == nil {
			continue
		}
		if err := tx.Exec(noteFile, pageID, pageID, memberID, string(found[1]), pageID); err != nil {
			return err
		}
	}
}

var noteFile = `INSERT INTO attachment_uses SELECT id, ?, CASE WHEN` + seenAttachmentIn(`(SELECT workspace_id FROM pages WHERE id = ?)`) + `THEN 1 ELSE 0 END
	FROM attachments WHERE id = ? AND page_id <> ? ON CONFLICT DO NOTHING`
