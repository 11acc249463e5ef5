package transfer

import (
	"context"
	"slices"

	"stet/domain/comment"
	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/transfer/links"
	"stet/domain/transfer/source"
	"stet/domain/workspace"
)

// prepared is a page that is ready to be written, with its files on disk.
type prepared struct {
	*source.Page
	*plan
	content, before *doc.Node
	encoded         []byte // the content of a new page
	files           []workspace.Attachment
	threads         []comment.Saved
	notes           []Note
}

// A note names at most maxItems addresses of at most maxItem bytes.
const maxItems, maxItem = 200, 300

var misses = map[links.Miss]*fault.Error{
	links.NoFile:  fault.New(fault.NotFound, "these links lead to nothing that was imported"),
	links.NoImage: fault.New(fault.NotFound, "these images were not among the files"),
	links.NoBlock: fault.New(fault.NotFound, "these links lead to a page that has no such heading or block"),
	links.NoSize:  source.LostSize,
}

func (j *job) prepare(ctx context.Context, page *source.Page) (*prepared, error) {
	p := &prepared{Page: page, plan: j.plans[page]}
	if p.staged {
		return p, nil
	}
	read, err := j.read(ctx, page)
	if err != nil {
		return nil, err
	}
	attacher, missed := attacher{job: j, ctx: ctx, to: p, addresses: map[string]string{}}, map[links.Miss][]string{}
	if p.before, p.threads = read.before, read.Threads; page.Exported != nil && page.Exported.IsSnapshot {
		p.content = j.readdressed(page, read.page, attacher.file)
		return p, attacher.failure
	}
	p.content = links.Resolver{
		Folder: j.source.Folder, From: page.File, Attach: attacher.file,
		Page: func(file string) string {
			if plan := j.plans[j.source.PageAt(file)]; plan != nil {
				return plan.pageID
			}
			return ""
		},
		Anchors: func(file string) links.Anchors { return j.plans[j.source.PageAt(file)].anchors },
		Missed: func(miss links.Miss, address string) {
			if address = shortened(address); len(missed[miss]) < maxItems && !slices.Contains(missed[miss], address) {
				missed[miss] = append(missed[miss], address)
			}
		},
	}.Resolve(read.page)
	p.content = links.Map(p.content, attacher.embedded)
	for _, lost := range read.Lost {
		p.flaw(Flawed, lost, nil)
	}
	for _, miss := range []links.Miss{links.NoImage, links.NoFile, links.NoBlock, links.NoSize} {
		if missed[miss] != nil {
			p.flaw(Flawed, misses[miss], missed[miss])
		}
	}
	return p, attacher.failure
}

func (p *prepared) flaw(kind Kind, cause *fault.Error, items []string) {
	p.notes = append(p.notes, Note{Kind: kind, File: p.File, PageID: p.pageID, Cause: cause.Message, Items: items})
}

func shortened(address string) string {
	for at := range address {
		if at > maxItem {
			return address[:at] + "…"
		}
	}
	return address
}
