package workspace

import (
	"context"
	"io"
	"net/url"
	"strings"

	"stet/domain/fault"
	"stet/domain/store"
)

// MaxAttachment is the size of the largest file, in bytes.
const MaxAttachment = 100 << 20

// Attachment is a file that was added to a page.
type Attachment struct {
	ID     string `json:"id"`
	PageID string `json:"document_id"`
	Name   string `json:"name"`
	Hash   string `json:"sha256"`
	Size   int64  `json:"size"`
}

// Upload is a file on its way in.
type Upload struct {
	Name    string
	Size    int64 // as its sender states it, or -1
	Content io.Reader
}

// Attach stores a file for a page, and returns once it is on disk. The page's content stays as it is.
func (s *Service) Attach(ctx context.Context, caller Caller, pageID string, upload Upload) (Attachment, error) {
	if err := caller.CheckAttach(); err != nil {
		return Attachment{}, err
	}
	if _, err := s.Page(ctx, caller, pageID); err != nil {
		return Attachment{}, err
	}
	a, err := s.StoreFile(ctx, caller, upload)
	if err != nil {
		return Attachment{}, err
	}
	a.ID, a.PageID = store.NewID(), pageID
	return a, s.db.Write(ctx, func(tx *store.Tx) error {
		// A page with the same file may have been deleted for good since it was stored.
		if err := tx.CheckStored(a.Hash); err != nil {
			return err
		}
		if err := a.Save(tx, caller); err != nil {
			return err
		}
		return Audit(tx, caller, Deed{Operation: "upload_file", PageID: pageID, Outcome: "done"})
	})
}

// StoreFile puts a file on disk. Nobody can have it until it is given an id and a page, and saved.
func (s *Service) StoreFile(ctx context.Context, caller Caller, upload Upload) (a Attachment, err error) {
	if err := caller.CheckAttach(); err != nil {
		return a, err
	}
	if a.Name, err = fileName(upload.Name); err != nil {
		return a, err
	}
	if upload.Size > MaxAttachment {
		return a, fileTooLarge()
	}
	a.Hash, a.Size, err = s.db.PutFile(ctx, &incoming{content: upload.Content})
	return a, err
}

// Save adds a stored file to its page, unless it is there.
func (a Attachment) Save(tx *store.Tx, caller Caller) error {
	return tx.Exec(`INSERT INTO attachments (id, page_id, member_id, name, hash, size, created_at) VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING`,
		a.ID, a.PageID, caller.Member.ID, a.Name, a.Hash, a.Size, store.Now())
}

// Address is how a page names the file.
func (a Attachment) Address() string { return "/files/" + a.ID + "/" + url.PathEscape(a.Name) }

// OpenAttachment returns a file of a page that the caller may read, be it the page that it was added to or one that it was
// copied to. The page may be in the trash.
func (s *Service) OpenAttachment(ctx context.Context, caller Caller, id string) (Attachment, io.ReadSeekCloser, error) {
	return s.openAttachment(ctx, id, seenAttachmentIn("?"), caller.Workspace.ID, caller.Member.ID)
}

func (s *Service) openAttachment(ctx context.Context, id, condition string, args ...any) (Attachment, io.ReadSeekCloser, error) {
	a, err := store.One(ctx, s.db, NoSuchFile(id), func(a *Attachment) []any { return []any{&a.ID, &a.PageID, &a.Name, &a.Hash, &a.Size} },
		`SELECT id, page_id, name, hash, size FROM attachments WHERE id = ? AND`+condition, append([]any{id}, args...)...)
	if err != nil {
		return Attachment{}, nil, err
	}
	content, err := s.db.OpenFile(ctx, a.Hash)
	return a, content, err
}

// NoSuchFile refuses alike a file that does not exist and one that is out of sight.
func NoSuchFile(id string) error {
	return fault.New(fault.NotFound, "there is no file with the id %.40q", id)
}

// CopyAttachments gives a page files of its own, with new ids by old. It leaves out those that the member may not read.
func CopyAttachments(tx *store.Tx, workspaceID, memberID, pageID string, ids map[string]string) error {
	for old, id := range ids {
		err := tx.Exec(`
			INSERT INTO attachments (id, page_id, member_id, name, hash, size, created_at)
			SELECT ?, ?, ?, name, hash, size, ? FROM attachments WHERE id = ? AND`+seenAttachmentIn("?"),
			id, pageID, memberID, store.Now(), old, workspaceID, memberID)
		if err != nil {
			return err
		}
	}
	return nil
}

// fileName leaves out the folders of a path.
func fileName(path string) (string, error) {
	name, err := line("the file's name", path[strings.LastIndexAny(path, `/\`)+1:], 255)
	if err == nil && strings.Trim(name, ".") == "" {
		return "", fault.New(fault.InvalidRequest, "the file has no name; give one, as in ?name=plan.pdf")
	}
	return name, err
}

func fileTooLarge() error {
	return fault.New(fault.TooLarge, "a file holds at most %d MiB; send a smaller one", MaxAttachment>>20)
}

// incoming fails past the limit, and lays a broken upload at its sender's door.
type incoming struct {
	content io.Reader
	size    int64
}

func (in *incoming) Read(p []byte) (int, error) {
	n, err := in.content.Read(p)
	switch in.size += int64(n); {
	case in.size > MaxAttachment:
		return n, fileTooLarge()
	case err != nil && err != io.EOF && fault.From(err) == nil:
		return n, fault.New(fault.InvalidRequest, "the upload broke off (%v); send the file again", err)
	}
	return n, err
}
