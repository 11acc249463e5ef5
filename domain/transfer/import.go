package transfer

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"stet/domain/fault"
)

// AtOnce is how many pages an import has under way at most.
const AtOnce = 8

// Page is a page to make. Its content is Markdown.
type Page struct{ Title, Content, ParentID string }

// Maker makes a page after its parent's other children, and returns its id.
// The first page of an import is made alone; after it, calls may overlap.
type Maker interface {
	MakePage(ctx context.Context, page Page) (id string, err error)
}

// Import makes the planned pages under a page, or at the top if parentID is
// empty, and calls progress as each is dealt with. A file that is refused goes
// in the report; any other error stops the import, and comes with the report so far.
func (p *Plan) Import(ctx context.Context, maker Maker, parentID string, progress func()) (Report, error) {
	group, ctx := errgroup.WithContext(ctx)
	run := &importRun{plan: p, maker: maker, progress: progress, group: group, slots: make(chan struct{}, AtOnce), report: p.report}
	run.report.Failed = slices.Clone(p.report.Failed)
	run.start(ctx, p.top, parentID)
	err := group.Wait()
	slices.SortStableFunc(run.report.Failed, func(a, b Failure) int { return cmp.Compare(a.Path, b.Path) })
	return run.report, err
}

type importRun struct {
	plan     *Plan
	maker    Maker
	progress func()
	group    *errgroup.Group
	slots    chan struct{}

	mu     sync.Mutex
	report Report
}

// start makes siblings one after another, since that is the order in which they will be listed.
func (r *importRun) start(ctx context.Context, siblings []*entry, parentID string) {
	r.group.Go(func() error {
		for _, e := range siblings {
			id, err := r.place(ctx, e, parentID)
			if err != nil {
				return err
			}
			if id != "" && len(e.children) > 0 {
				r.start(ctx, e.children, id)
			}
		}
		return nil
	})
}

// place makes an entry's page. A folder gets a page even if its own file is bad, for the sake of its children.
func (r *importRun) place(ctx context.Context, e *entry, parentID string) (id string, err error) {
	r.slots <- struct{}{}
	defer func() { <-r.slots }()
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	defer r.note(func(*Report) { r.progress() })
	if e.file != "" {
		if page, bad := readPage(r.plan.files, e); bad != nil {
			r.note(func(report *Report) { report.fail(e.file, bad) })
		} else if id, err = r.make(ctx, e.file, page, parentID); err != nil {
			return "", err
		}
	}
	if id == "" && e.folder != "" {
		return r.make(ctx, e.folder+"/", Page{Title: e.name}, parentID)
	}
	return id, nil
}

// make returns no id and no error for a page that is refused for what it holds.
func (r *importRun) make(ctx context.Context, path string, page Page, parentID string) (string, error) {
	page.ParentID = parentID
	id, err := r.maker.MakePage(ctx, page)
	switch {
	case err == nil:
		r.note(func(report *Report) { report.Made++ })
	case fault.Is(err, fault.InvalidRequest), fault.Is(err, fault.TooLarge):
		r.note(func(report *Report) { report.fail(path, err) })
		return "", nil
	}
	return id, err
}

func (r *importRun) note(change func(*Report)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.report)
}
