package mirror

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"net/url"
	"path"
	"time"

	"stet/domain/transfer/layout"
)

// stamp is a file as it was when it last matched an attachment. Size and time spare reading it again.
type stamp struct {
	Size     int64
	Modified time.Time
	Hash     string
}

// stampOf reads a file, unless it still has the size and time of an earlier stamp.
func (d *disk) stampOf(name string, earlier stamp) (stamp, error) {
	content, err := d.root.Open(name)
	if err != nil {
		return stamp{}, err
	}
	defer content.Close()
	info, err := content.Stat()
	if err != nil || info.Size() == earlier.Size && info.ModTime().Equal(earlier.Modified) {
		return earlier, err
	}
	sum := sha256.New()
	_, err = io.Copy(sum, content)
	return stamp{info.Size(), info.ModTime(), hex.EncodeToString(sum.Sum(nil))}, err
}

// fileOf returns the file that stands for an attachment of a page, or nothing if the address is of something else.
func (m *Mirror) fileOf(e *entry, written string) (name string) {
	if l := e.Links[written]; !l.Wiki && layout.TargetOf(l.Address, m.baseURL).FileID != "" {
		_, _, name = m.locate(e, written)
	}
	return name
}

// stampFiles notes the attachments' files that are new to an entry, and forgets those that it no longer links to.
func (m *Mirror) stampFiles(e *entry) {
	earlier := e.Files
	e.Files = map[string]stamp{}
	for written := range e.Links {
		if name := m.fileOf(e, written); earlier[name].Hash != "" {
			e.Files[name] = earlier[name]
		} else if name != "" {
			e.Files[name], _ = m.disk.stampOf(name, stamp{}) // one that cannot be read is tried at the next change
		}
	}
}

// isEdited reports whether an attachment's file has other bytes than the attachment, and has come to rest.
func (m *Mirror) isEdited(e *entry, written string) bool {
	name := m.fileOf(e, written)
	was := e.Files[name]
	if was.Hash == "" || e.Links[written].Past {
		return false
	}
	if info, err := m.disk.root.Lstat(name); err == nil && !info.ModTime().Equal(was.Modified) && !m.waited(info.ModTime(), quietGone) {
		m.unsettled = true
		return false
	}
	now, err := m.disk.stampOf(name, was)
	if err == nil && now.Hash == was.Hash {
		e.Files[name] = now
	}
	return err == nil && now.Hash != was.Hash
}

// upload makes a new attachment of a file. Those that earlier versions of the page show stay as they are.
func (m *Mirror) upload(ctx context.Context, e *entry, name string) (address string, err error) {
	if e.Files[name], err = m.disk.stampOf(name, stamp{}); err != nil {
		return "", err
	}
	content, err := m.disk.root.Open(name)
	if err != nil {
		return "", err
	}
	defer content.Close()
	var attachment struct {
		URL string `json:"url"`
	}
	err = m.ask(ctx, http.MethodPost, "/api/v1/documents/"+e.ID+"/files?name="+url.QueryEscape(path.Base(name)), nil, content, &attachment)
	return attachment.URL, err
}
