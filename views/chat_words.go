package views

import (
	"context"
	"slices"
	"strings"

	"stet/domain/assistant"
	"stet/domain/fault"
	"stet/domain/review"
	"stet/domain/workspace"
	"stet/views/locale"
	"stet/views/route"
)

var refusalTitles = map[fault.Code]locale.Phrase{
	fault.TextNotFound:      later("Text not found"),
	fault.AmbiguousMatch:    later("More than one match"),
	fault.OutOfScope:        later("Outside the selection"),
	fault.BlockLocked:       later("A block is locked"),
	fault.OperationDisabled: later("That is switched off"),
}

// isFinal tells the refusals that a person should know of from slips that an agent can mend.
func isFinal(refusal *fault.Error) bool {
	return slices.Contains([]fault.Code{fault.OperationDisabled, fault.OutOfScope, fault.Forbidden, fault.BlockLocked}, refusal.Code)
}

// stepText says what an agent's call did. One that has a card of its own gets no text.
func stepText(ctx context.Context, part assistant.Part) string {
	switch {
	case !part.Done || part.Operation == "complete_shadow" || part.Operation == "wait_for_review":
		return ""
	case part.Operation == "search_documents":
		return tn(ctx, part.Count, "Searched “%[2]s” · %[1]d page", "Searched “%[2]s” · %[1]d pages", shortened(part.Argument("query"), 80))
	case part.Operation == "list_documents":
		return tn(ctx, part.Count, "Listed %d page", "Listed %d pages")
	case part.Reads():
		return tn(ctx, part.Count, "Read %[2]s · %[1]d block", "Read %[2]s · %[1]d blocks", titled(ctx, part.Title))
	}
	return tn(ctx, part.Count, "Proposed %d change to %s", "Proposed %d changes to %s", titled(ctx, part.Title))
}

// runFacts gives a run's route, time and tokens.
func runFacts(ctx context.Context, e assistant.Exchange) string {
	run := e.Run
	var facts []string
	switch {
	case run.Intent == "direct_block_ops":
		facts = append(facts, t(ctx, "Exact edit, no model needed"))
	case run.ModelCalls == 0:
		facts = append(facts, t(ctx, "No model call"))
	case run.Route == "agent":
		facts = append(facts, tn(ctx, run.ModelCalls, "Agent, %d step", "Agent, %d steps"))
	default:
		facts = append(facts, tn(ctx, run.ModelCalls, "%d model call", "%d model calls"))
	}
	if e.Stopped {
		facts = append([]string{t(ctx, "Stopped")}, facts...)
	}
	if run.TotalMS >= 1000 {
		facts = append(facts, t(ctx, "%.1f s", run.TotalMS/1000))
	} else if run.TotalMS > 0 {
		facts = append(facts, t(ctx, "%.0f ms", max(run.TotalMS, 1)))
	}
	if tokens := run.InputTokens + run.OutputTokens; tokens > 0 {
		facts = append(facts, tn(ctx, tokens, "%d token", "%d tokens"))
	}
	return strings.Join(facts, " · ")
}

func leftBehind(ctx context.Context, e assistant.Exchange) string {
	if len(e.Shadows) == 0 && e.Run.ParentID == "" {
		return t(ctx, "Nothing was changed.")
	}
	return ""
}

// pageWords holds each whole-page operation as a question and as done.
var pageWords = map[workspace.Action][2]locale.Phrase{
	workspace.Create: {later("Create this page?"), later("Page created")},
	workspace.Rename: {later("Rename this page?"), later("Page renamed")},
	workspace.Move:   {later("Move this page?"), later("Page moved")},
	workspace.Delete: {later("Move this page to the trash?"), later("Page moved to the trash")},
}

func parentName(ctx context.Context, change *review.PageChange) string {
	if change.ParentID == "" {
		return t(ctx, "The top of the tree")
	}
	return titled(ctx, change.ParentName)
}

func pageCardTitle(ctx context.Context, change *review.Change, s shadowSummary) string {
	switch {
	case s.waiting > 0:
		return pageWords[change.Page.Action][0].In(ctx)
	case s.accepted > 0:
		return pageWords[change.Page.Action][1].In(ctx)
	case s.rejected > 0:
		return t(ctx, "Cancelled")
	}
	return s.title
}

// reviewURL leads to the page itself if all changes are on one.
func reviewURL(shadow *review.Shadow) string {
	if pages := shadow.PageIDs(); len(pages) == 1 {
		return route.Page.URL(pages[0], "shadow", shadow.ID)
	}
	return route.Review.URL(shadow.ID)
}

func resumeURL(e assistant.Exchange, approved string) string {
	return route.ChatResume.URL(e.PausedOn, "thread", e.Run.SessionID, "approved", approved)
}
