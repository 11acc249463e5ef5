package transfer

import (
	"cmp"
	"context"
	"encoding/base64"
	"regexp"
	"strings"
	"sync"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/transfer/archive"
	"stet/domain/workspace"
)

// storedFile is a file of the archive, which is stored once however many pages hold it.
type storedFile struct {
	once sync.Once
	workspace.Attachment
	err error
}

// attacher gives one page its files. Each page has attachments of its own, so that they follow its restrictions.
type attacher struct {
	*job
	ctx       context.Context
	to        *prepared
	addresses map[string]string
	failure   error // of the server's
}

func (a *attacher) file(path string) string {
	file, name := a.source.Attachment(path)
	if file == nil {
		return ""
	}
	a.mu.Lock()
	stored := cmp.Or(a.files[path], &storedFile{})
	a.files[path] = stored
	a.mu.Unlock()
	stored.once.Do(func() {
		content, err := file.Open()
		if stored.err = err; err == nil {
			defer content.Close()
			stored.Attachment, stored.err = a.Workspace.StoreFile(a.ctx, a.caller, workspace.Upload{Name: name, Size: file.Size, Content: archive.Until(a.ctx, content)})
		}
		if refusal := fault.From(stored.err); refusal != nil && a.ctx.Err() == nil {
			a.note(note(NotImported, path, refusal))
		}
	})
	return a.address(stored.Attachment, stored.err)
}

func (a *attacher) address(file workspace.Attachment, err error) string {
	if err != nil {
		if fault.From(err) == nil || a.ctx.Err() != nil {
			a.failure = cmp.Or(a.ctx.Err(), err)
		}
		return ""
	}
	file.ID, file.PageID = derivedID(a.to.pageID, file.Name, file.Hash), a.to.pageID
	if a.addresses[file.ID] == "" {
		a.addresses[file.ID], a.to.files = file.Address(), append(a.to.files, file)
	}
	return a.addresses[file.ID]
}

var imageData = regexp.MustCompile(`^data:image/(png|jpeg|gif|webp|avif|bmp|svg)(?:\+xml)?;base64,`)

// embedded makes an attachment of an image that its address holds. If that cannot be done, the address goes on holding it.
func (a *attacher) embedded(n *doc.Node) *doc.Node {
	match := imageData.FindStringSubmatch(n.Str("src"))
	if match == nil {
		return n
	}
	content := base64.NewDecoder(base64.StdEncoding, strings.NewReader(n.Str("src")[len(match[0]):]))
	address := a.address(a.Workspace.StoreFile(a.ctx, a.caller, workspace.Upload{Name: "image." + match[1], Size: -1, Content: content}))
	return n.WithAttr("src", cmp.Or(address, n.Str("src")))
}
