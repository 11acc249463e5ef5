package assistant

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"stet/domain/comment"
	"stet/domain/fault"
	"stet/domain/review"
	"stet/domain/workspace"
)

// ThreadRequest asks for the edit that a thread of comments calls for.
type ThreadRequest struct {
	SessionID, PageID, ThreadID string
	Instruction                 string // what the model is told before the comments, in the person's language
	Body                        string // a reply that goes with it; may be empty
}

// AnswerThread starts a run that may change only a thread's blocks, and that always waits for review. The thread links to it.
func (s *Service) AnswerThread(ctx context.Context, person workspace.Caller, r ThreadRequest) error {
	listing, err := s.Comments.List(ctx, person, r.PageID)
	if err := cmp.Or(err, person.CheckEdit()); err != nil {
		return err
	}
	thread, err := listing.Thread(r.ThreadID)
	if err != nil {
		return err
	}
	if !thread.Attached {
		return fault.New(fault.BlockNotFound, "the text of this thread is gone; start a new one on what should change")
	}
	if _, err := s.Models.Current(ctx, person.Workspace.ID); err != nil {
		return err
	}
	post, err := s.Comments.Reply(ctx, person, r.PageID, r.ThreadID, r.Body, "to come")
	if err != nil {
		return err
	}
	text := r.Instruction + "\n" + discussion(append(thread.Comments, post.Comment))
	if !thread.IsBlock && thread.Quote != "" {
		text = "“" + thread.Quote + "”\n" + text
	}
	post.RunID, err = s.Start(ctx, person, Request{
		SessionID: r.SessionID, Text: text, PageID: r.PageID, Scope: listing.BlockIDs(thread), Extras: review.Extras{ThreadID: thread.ID},
	})
	if err != nil {
		return err
	}
	return s.Comments.Add(ctx, post)
}

// discussion is a thread's first comment, and as many of its last as a request has room for.
func discussion(comments []comment.Comment) string {
	var lines []string
	room := comment.MaxBody
	for i, c := range slices.Backward(comments) {
		if room -= utf8.RuneCountInString(c.Body); c.Body != "" && (room >= 0 || i == 0) {
			lines = append(lines, cmp.Or(c.Agent, c.Author)+": "+c.Body)
			room -= utf8.RuneCountInString(c.Agent + c.Author)
		}
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}
