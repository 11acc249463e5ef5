package review

import (
	"stet/domain/workspace"
)

// A shadow may span pages that a reviewer can and cannot see. To them it is only the changes that they
// can see: they are told of no others, and accept, reject and undo no others.
var (
	// seenChange holds for a row of changes if its page is in sight, and so are those that a whole-page change names.
	seenChange = workspace.AllUnhidden(`SELECT changes.page_id UNION ALL SELECT page_change ->> 'parent_id'
		UNION ALL SELECT page_change ->> 'copy_of' UNION ALL SELECT value FROM json_each(page_change ->> 'within')`)
	// seenShadow holds for a row of shadows that has such a change, or none at all.
	seenShadow = ` (EXISTS (SELECT 1 FROM changes WHERE shadow_id = shadows.id AND` + seenChange + `)
		OR NOT EXISTS (SELECT 1 FROM changes WHERE shadow_id = shadows.id)) `
	// seenSources holds for a row of runs if every page that it drew on is in sight. Its request may quote any of them.
	seenSources = workspace.AllUnhidden(sources)
)

// sources selects the pages that a row of runs was about, or drew on.
const sources = `SELECT runs.page_id UNION ALL SELECT value FROM json_each(runs.extras ->> 'drawn')`

// veil takes from another member's run what would tell of a page that the caller cannot see.
func (r *Run) veil(caller workspace.Caller) {
	if r.InSight = r.InSight && !r.Extras.Erased; !r.InSight && r.Member.ID != caller.Member.ID {
		r.Request, r.PageID, r.Scope, r.Extras = "", "", nil, Extras{}
	}
}
