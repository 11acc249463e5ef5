package views

import (
	"fmt"
	"slices"
	"strings"

	"stet/domain/assistant"
	"stet/domain/fault"
	"stet/domain/review"
	"stet/domain/workspace"
	"stet/views/route"
)

var refusalTitles = map[fault.Code]string{
	fault.TextNotFound:      "Text not found",
	fault.AmbiguousMatch:    "More than one match",
	fault.OutOfScope:        "Outside the selection",
	fault.BlockLocked:       "A block is locked",
	fault.OperationDisabled: "That is switched off",
}

// isFinal tells the refusals that a person should know of from slips that an agent can mend.
func isFinal(refusal *fault.Error) bool {
	return slices.Contains([]fault.Code{fault.OperationDisabled, fault.OutOfScope, fault.Forbidden, fault.BlockLocked}, refusal.Code)
}

// stepText says what an agent's call did. One that has a card of its own gets no text.
func stepText(part assistant.Part) string {
	switch {
	case !part.Done || part.Operation == "complete_shadow" || part.Operation == "wait_for_review":
		return ""
	case part.Operation == "search_documents":
		return fmt.Sprintf("Searched “%s” · %s", shortened(part.Argument("query"), 80), count(part.Count, "page"))
	case part.Operation == "list_documents":
		return "Listed " + count(part.Count, "page")
	case part.Reads():
		return fmt.Sprintf("Read %s · %s", part.Title, count(part.Count, "block"))
	}
	return fmt.Sprintf("Proposed %s to %s", count(part.Count, "change"), part.Title)
}

// runFacts gives a run's route, time and tokens.
func runFacts(e assistant.Exchange) string {
	run := e.Run
	var facts []string
	switch {
	case run.Intent == "direct_block_ops":
		facts = append(facts, "Exact edit, no model needed")
	case run.ModelCalls == 0:
		facts = append(facts, "No model call")
	case run.Route == "agent":
		facts = append(facts, "Agent, "+count(run.ModelCalls, "step"))
	default:
		facts = append(facts, count(run.ModelCalls, "model call"))
	}
	if e.Stopped {
		facts = append([]string{"Stopped"}, facts...)
	}
	if run.TotalMS >= 1000 {
		facts = append(facts, fmt.Sprintf("%.1f s", run.TotalMS/1000))
	} else if run.TotalMS > 0 {
		facts = append(facts, fmt.Sprintf("%.0f ms", max(run.TotalMS, 1)))
	}
	if tokens := run.InputTokens + run.OutputTokens; tokens > 0 {
		facts = append(facts, count(tokens, "token"))
	}
	return strings.Join(facts, " · ")
}

func leftBehind(e assistant.Exchange) string {
	if len(e.Shadows) == 0 && e.Run.ParentID == "" {
		return "Nothing was changed."
	}
	return ""
}

// pageWords holds each whole-page operation as a question and as done.
var pageWords = map[workspace.Action][2]string{
	workspace.Create: {"Create this page?", "Page created"},
	workspace.Rename: {"Rename this page?", "Page renamed"},
	workspace.Move:   {"Move this page?", "Page moved"},
	workspace.Delete: {"Move this page to the trash?", "Page moved to the trash"},
}

func pageCardTitle(change *review.Change, s shadowSummary) string {
	switch {
	case s.waiting > 0:
		return pageWords[change.Page.Action][0]
	case s.accepted > 0:
		return pageWords[change.Page.Action][1]
	case s.rejected > 0:
		return "Cancelled"
	}
	return s.title
}

// reviewURL leads to the page itself if all changes are on one.
func reviewURL(shadow *review.Shadow) string {
	pageID := shadow.Changes[0].PageID
	if slices.ContainsFunc(shadow.Changes, func(c *review.Change) bool { return c.PageID != pageID }) {
		return route.Review.URL(shadow.ID)
	}
	return route.Page.URL(pageID, "shadow", shadow.ID)
}

func resumeURL(e assistant.Exchange, approved string) string {
	return route.ChatResume.URL(e.PausedOn, "thread", e.Run.SessionID, "approved", approved)
}
