package transfer

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base32"
	"strconv"

	"stet/domain/diff"
	"stet/domain/doc"
	"stet/domain/transfer/links"
	"stet/domain/transfer/source"
)

// plan is where a page of the source goes.
type plan struct {
	pageID   string
	position int
	anchors  links.Anchors
	earlier  *imported // the page, if an earlier import made it
	staged   bool      // and it still awaits review
}

// derivedID looks like store.NewID, and is the same whenever it is asked for. So a page that an
// interrupted import linked to gets the id of that link, and a file that is read twice gets the same block ids.
func derivedID(parts ...string) string {
	joined := make([]byte, 0, 128)
	for at, part := range parts {
		if at > 0 {
			joined = append(joined, 0)
		}
		joined = append(joined, part...)
	}
	sum, id := sha256.Sum256(joined), [16]byte{}
	base32.StdEncoding.Encode(id[:], sum[:10])
	return string(id[:12])
}

// identified gives a page's blocks their ids. Those that go on from an earlier reading, if there is one, keep theirs.
func identified(content *source.Content, earlier *doc.Node) *doc.Node {
	read := content.Page
	if body := read.Body(); earlier != nil && len(body) > 0 && body[0].ID() == "" {
		read = read.WithContent(append(diff.Align(earlier.Body(), body), read.Content[len(body):]...))
	}
	count, taken := 0, map[string]bool{}
	if earlier != nil {
		for b := range doc.NewOutline(earlier).Root.Descendants() {
			taken[b.ID] = true
		}
	}
	return read.WithIDs(func() (id string) {
		for id == "" || taken[id] {
			count++
			id = derivedID(content.Hash, strconv.Itoa(count))
		}
		return id
	})
}

// survey finds the tree, which of its pages are here already, and the block that each fragment names.
func (j *job) survey(ctx context.Context) error {
	j.plans, j.files = map[*source.Page]*plan{}, map[string]*storedFile{}
	err := j.source.Survey(ctx, func(page *source.Page, content *source.Content) {
		content.Page = identified(content, nil)
		anchors := links.AnchorsWith(content.Page, content.Names)
		j.advance()
		j.mu.Lock()
		defer j.mu.Unlock()
		j.plans[page] = &plan{anchors: anchors}
	})
	if err != nil {
		return err
	}
	for _, page := range j.source.Pages {
		if j.plans[page] == nil {
			j.plans[page] = &plan{}
		}
	}
	if err := cmp.Or(j.recognise(ctx), j.keepIDs(ctx)); err != nil {
		return err
	}
	var changed []*source.Page
	for _, page := range j.source.Pages {
		if j.plans[page].realigns(page) {
			changed = append(changed, page)
			page.Forget() // the ids that it was given
		}
	}
	return source.Each(ctx, changed, func(page *source.Page) (struct{}, error) {
		reading, err := j.read(ctx, page)
		if err == nil {
			j.plans[page].anchors = links.AnchorsWith(reading.page, reading.Names)
		}
		return struct{}{}, err
	}, func(struct{}) error { return nil })
}

// realigns reports whether the page's blocks take their ids from an earlier reading of another file.
func (p *plan) realigns(page *source.Page) bool {
	return p.earlier != nil && !p.staged && (p.earlier.merged || p.earlier.fileHash != page.Hash)
}

// reading is a page's file with block ids, and what the file read as when it was last imported.
type reading struct {
	*source.Content
	page, before *doc.Node
}

func (j *job) read(ctx context.Context, page *source.Page) (r reading, err error) {
	plan := j.plans[page]
	if r.Content, err = page.Read(); err != nil {
		return r, err
	}
	if plan.earlier != nil {
		if r.before, err = j.lastRead(ctx, plan.earlier); err != nil {
			return r, err
		}
	}
	if plan.realigns(page) {
		r.page = identified(r.Content, r.before)
	} else {
		r.page = identified(r.Content, nil)
	}
	return r, nil
}
