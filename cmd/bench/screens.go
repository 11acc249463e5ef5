package main

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"stet/domain/doc"
	"stet/domain/markdown"
)

// proposal is an agent's rewording of some paragraphs of a page.
type proposal struct {
	page
	source   string
	accepted []string // the texts of all blocks
}

const agreed = " Zanzibar agrees."

func (v visitor) propose(ctx context.Context, paragraphs []*doc.Node, changes int) (p proposal, err error) {
	if p.page, err = v.create(ctx, markdown.FormatBlocks(paragraphs)); err != nil {
		return p, err
	}
	p.accepted = p.texts()
	for i := range changes {
		at := i * len(paragraphs) / changes
		paragraphs[at] = paragraphs[at].WithContent(append(slices.Clone(paragraphs[at].Content), doc.NewText(agreed, nil)))
		p.accepted[at] += agreed
	}
	p.source = markdown.FormatBlocks(paragraphs)
	return p, nil
}

// reviewing takes a proposal from its agent to its undo, by the browser's requests. The page ends as it began.
func (v visitor) reviewing(ctx context.Context, p proposal, goal target) []action {
	var now page
	var made staged
	var ids []string
	return []action{
		untimed(func() (err error) { now, err = v.read(ctx, p.id); return err }),
		{"an agent stages its changes", goal, func() (time.Duration, error) {
			return v.api(ctx, v.agent, "/ops", fields{"operation": "markdown_edit", "document_id": p.id, "full_content": p.source, "base_version": now.version}, &made)
		}},
		untimed(func() error {
			var shadow struct {
				Changes []block `json:"changes"`
			}
			err := v.post(ctx, "/shadows/"+made.ShadowID, nil, &shadow)
			ids = nil
			for _, change := range shadow.Changes {
				ids = append(ids, change.ID)
			}
			return err
		}),
		v.view(ctx, "show them inline", goal, "/d/"+p.id+"/review", "Zanzibar"),
		v.view(ctx, "show them side by side", goal, "/d/"+p.id+"/review?view=side", "Zanzibar"),
		{"accept them", goal, func() (time.Duration, error) {
			return v.browse(ctx, "/reviews/"+made.ShadowID+"/accept", url.Values{"change": {strings.Join(ids, " ")}}, "")
		}},
		untimed(func() error { return v.expect(ctx, p.id, p.accepted) }),
		v.view(ctx, "compare with the first version", goal, "/d/"+p.id+"/history?from=1", "Zanzibar"),
		{"undo the run", goal, func() (time.Duration, error) { return v.browse(ctx, "/runs/"+made.RunID+"/undo", url.Values{}, "") }},
		untimed(func() error { return v.expect(ctx, p.id, p.texts()) }),
	}
}

// screens times the server's answers to a browser, on a page of which an agent rewords a tenth.
func screens(ctx context.Context, b *bench, v visitor, blocks int) ([]row, error) {
	p, err := v.propose(ctx, b.library.paragraphs(blocks), blocks/10)
	if err != nil {
		return nil, err
	}
	var thread block
	if err := v.post(ctx, "/ops", fields{"operation": "add_comment", "document_id": p.id, "block_id": p.blocks[1].ID, "body": "Why?"}, &thread); err != nil {
		return nil, err
	}
	var none target
	at, last := "/d/"+p.id, p.blocks[blocks-1].ID
	var now page
	return inTurn(5, slices.Concat([]action{
		{"sign in", none, stopwatch(func() error { _, err := v.signIn(ctx); return err })},
		v.view(ctx, "serve the page", none, at, last),
		v.view(ctx, "the tree", none, "/tree?page="+p.id, p.id),
		v.view(ctx, "search", none, "/search?q=benchmark", p.id),
		{"reply to a comment", none, func() (time.Duration, error) {
			return v.browse(ctx, at+"/comments/"+thread.ID+"/replies", url.Values{"body": {"Because."}}, "")
		}},
		v.view(ctx, "list the comments", none, "/comments?page="+p.id, "Because."),
		v.view(ctx, "export the page", none, at+"/export?format=markdown", "\n"),
	}, v.reviewing(ctx, p, none), []action{
		v.view(ctx, "list the history", none, "/versions?page="+p.id, "Ana"),
		v.view(ctx, "show who wrote each block", none, at+"/authors", "Ana"),
		v.rewrite(ctx, "", none, p.id, last),
		untimed(func() (err error) { now, err = v.read(ctx, p.id); return err }),
		{"restore the first version", none, func() (time.Duration, error) {
			return v.browse(ctx, fmt.Sprintf("%s/restore?version=1&seen=%d", at, now.version), url.Values{}, "")
		}},
		untimed(func() error { return v.expect(ctx, p.id, p.texts()) }),
	})...)
}

// inChromium times what a person waits for in a real browser.
func inChromium(ctx context.Context, b *bench, v visitor, blocks int) (rows []row, err error) {
	source := b.library.prose(blocks)
	p, err := v.create(ctx, source)
	if err != nil {
		return nil, err
	}
	var taken map[string]samples
	err = b.runNode(ctx, v.server, "node", b.script("page.js"), fields{"id": p.id, "source": source, "texts": p.texts(), "count": 3}, &taken)
	for _, each := range [][2]string{
		{"painted", "open the page, until its text is painted"}, {"editable", "open it, until it can be edited"},
		{"found", "from a search's last key to its result"}, {"pasted", "paste as much Markdown into a new page, until it is painted"},
	} {
		rows = append(rows, row{work: each[1], unit: "ms", stet: taken[each[0]]})
	}
	return rows, err
}

// commands times what an admin runs, on a workspace with that many of the library's files.
func commands(ctx context.Context, b *bench, v visitor, pages int) ([]row, error) {
	for i := range pages {
		source := b.library[i*len(b.library)/pages].source
		if err := v.post(ctx, "/ops", fields{"operation": "create", "title": fmt.Sprint("Page ", i), "content": source}, nil); err != nil {
			return nil, err
		}
	}
	if err := v.awaitIndex(ctx); err != nil {
		return nil, err
	}
	file, folder := filepath.Join(b.scratch, "backup.zip"), filepath.Join(b.scratch, "restored")
	run := func(says string, args ...string) action {
		return action{work: "`stet " + args[0] + "`", do: stopwatch(func() error {
			output, err := v.run(ctx, args...)
			if err == nil && !strings.Contains(output, says) {
				err = fmt.Errorf("it said %q, without %q", output, says)
			}
			return err
		})}
	}
	count := fmt.Sprint(pages, " pages")
	return inTurn(3, append(v.restart(ctx, "`stet serve`, until it listens", target{}),
		run("Wrote", "backup", "--replace", file), run(count, "verify"), run(count, "restore", file, "--data", folder),
		untimed(func() error { return os.RemoveAll(folder) }))...)
}
