package views

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"

	"stet/domain/comment"
	"stet/domain/review"
	"stet/domain/workspace"
)

// threadsAtOnce is how many threads the panel shows at first, and how many more on request.
const threadsAtOnce = 30

// ThreadPanel is a page's comments as the side panel shows them.
type ThreadPanel struct {
	*comment.Listing
	Caller   workspace.Caller
	Current  string // the thread that is unfolded
	Resolved bool   // the resolved threads are listed, not the open ones
	Limit    int
	Unread   []string
	Runs     map[string]ThreadRun

	shown          []*comment.Thread
	open, resolved int
	left           int // how many more there are to list
}

// ThreadRun is the edit that goes with a comment.
type ThreadRun struct {
	Shadows []*review.Shadow
	Working bool
}

// Choose picks the threads to show, and returns the runs that are wanted in Runs.
// The current thread is always among them, so that nothing vanishes under someone who is replying.
func (p *ThreadPanel) Choose() (runIDs []string) {
	p.Limit, p.Runs = max(p.Limit, threadsAtOnce), map[string]ThreadRun{}
	for _, thread := range p.Threads {
		isResolved := thread.ResolvedBy != ""
		if isResolved {
			p.resolved++
		} else {
			p.open++
		}
		switch listed := isResolved == p.Resolved; {
		case thread.ID == p.Current, listed && len(p.shown) < p.Limit:
			p.shown = append(p.shown, thread)
			first, last, _ := p.comments(thread)
			for _, c := range append(last, first) {
				if c.RunID != "" {
					runIDs = append(runIDs, c.RunID)
				}
			}
		case listed:
			p.left++
		}
	}
	return runIDs
}

// comments folds away the middle of a long thread, unless it is the current one.
func (p *ThreadPanel) comments(thread *comment.Thread) (first comment.Comment, last []comment.Comment, folded int) {
	const keptReplies = 2
	replies := slices.Clip(thread.Comments[1:])
	if thread.ID != p.Current && len(replies) > keptReplies+1 {
		folded = len(replies) - keptReplies
	}
	return thread.Comments[0], replies[folded:], folded
}

// anchors is what web/client/comments/marks.ts highlights: the open threads, and the current one.
func (p *ThreadPanel) anchors() (string, error) {
	type mark struct {
		Thread  string `json:"thread"`
		From    int    `json:"from"`
		To      int    `json:"to"`
		IsBlock bool   `json:"block,omitzero"`
	}
	var marks []mark
	for _, thread := range p.Threads {
		if thread.To > 0 && (thread.ResolvedBy == "" || thread.ID == p.Current) {
			marks = append(marks, mark{thread.ID, thread.From, thread.To, thread.IsBlock})
		}
	}
	text, err := json.Marshal(struct {
		Page    string `json:"page"`
		Version int    `json:"version"`
		Open    int    `json:"open"`
		Marks   []mark `json:"marks"`
	}{p.PageID, p.Head.Version, p.open, marks})
	return string(text), err
}

func (p *ThreadPanel) isUnread(thread *comment.Thread) bool {
	return slices.Contains(p.Unread, thread.ID)
}

func speaker(c comment.Comment) string { return cmp.Or(c.Agent, c.Author) }

// onlySuggested reports whether no agent's work awaits review on a page or, given none, anywhere.
func (n Navigation) onlySuggested(pageID string) bool {
	return !slices.ContainsFunc(n.Waiting, func(w review.Waiting) bool { return w.Agent != "" && (pageID == "" || w.PageID == pageID) })
}
