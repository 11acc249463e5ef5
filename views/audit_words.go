package views

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"stet/domain/fault"
	"stet/domain/workspace"
	"stet/views/locale"
)

var deedNames = map[string]locale.Phrase{
	"query":               later("Listed blocks"),
	"format_for_llm":      later("Read a page"),
	"document_info":       later("Read a page's details"),
	"list_documents":      later("Listed pages"),
	"search_documents":    later("Searched"),
	"diff_document":       later("Compared versions"),
	"export_document":     later("Read a whole page"),
	"extract_items":       later("Extracted items"),
	"list_comments":       later("Read comments"),
	"wait_for_review":     later("Waited for a review"),
	"complete_shadow":     later("Completed a proposal"),
	"create":              later("Created a page"),
	"import_document":     later("Imported a page"),
	"create_block":        later("Added blocks"),
	"update_block":        later("Changed a block"),
	"replace_text":        later("Replaced text"),
	"delete_block":        later("Deleted a block"),
	"move_block":          later("Moved a block"),
	"batch_ops":           later("Changed several blocks"),
	"markdown_edit":       later("Edited as Markdown"),
	"rename_document":     later("Renamed a page"),
	"move_document":       later("Moved a page"),
	"duplicate_document":  later("Duplicated a page"),
	"delete_document":     later("Moved a page to the trash"),
	"restore_version":     later("Restored a version"),
	"restore_from_export": later("Restored a snapshot"),
	"set_access":          later("Changed who has access"),
	"add_comment":         later("Commented"),
	"reply_to_comment":    later("Replied to a comment"),
	"resolve_comment":     later("Resolved or reopened a thread"),
	"suggest_edit":        later("Suggested an edit"),
	"edit_comment":        later("Edited a comment"),
	"delete_comment":      later("Deleted a comment"),
	"accept":              later("Accepted changes"),
	"reject":              later("Rejected changes"),
	"withdraw":            later("Withdrew a suggestion"),
	"undo":                later("Undid a run"),
	"redo":                later("Redid a run"),
	"name_version":        later("Named a version"),
	"upload_file":         later("Uploaded a file"),
	"set_icon":            later("Changed an icon"),
	"set_template":        later("Offered or withdrew a template"),
	"restore_from_trash":  later("Restored from the trash"),
	"delete_for_good":     later("Deleted for good"),
	"lift_restriction":    later("Lifted a restriction"),
	"take_back_page":      later("Took back a page"),
	"share_publicly":      later("Shared publicly"),
	"revoke_share":        later("Revoked a public link"),
	"export":              later("Exported"),
	"restore_backup":      later("Restored from a backup"),
	"take_back_import":    later("Took back an import"),
	"connect_model":       later("Connected a model"),
	"disconnect_model":    later("Disconnected the model"),
	"create_workspace":    later("Created the workspace"),
	"rename_workspace":    later("Renamed the workspace"),
	"invite":              later("Invited a member"),
	"revoke_invitation":   later("Revoked an invitation"),
	"join":                later("Joined the workspace"),
	"set_role":            later("Changed a role"),
	"deactivate_member":   later("Deactivated a member"),
	"reactivate_member":   later("Reactivated a member"),
	"add_group":           later("Created a group"),
	"rename_group":        later("Renamed a group"),
	"delete_group":        later("Deleted a group"),
	"add_to_group":        later("Added a member to a group"),
	"add_self_to_group":   later("Added themselves to a group"),
	"remove_from_group":   later("Removed a member from a group"),
	"sign_in":             later("Signed in"),
	"connect_provider":    later("Connected single sign-on"),
	"end_session":         later("Ended a session"),
	"end_other_sessions":  later("Ended their other sessions"),
	"rename_member":       later("Changed their name"),
	"change_password":     later("Changed their password"),
	"offer_reset":         later("Made a reset link"),
	"reset_password":      later("Reset their password"),
}

var outcomeNames = map[string]locale.Phrase{
	"done":                          later("done"),
	"staged":                        later("staged"),
	"dry_run":                       later("dry run"),
	workspace.Refused:               later("refused"),
	"failed":                        later("the server failed"),
	string(fault.InvalidRequest):    later("invalid request"),
	string(fault.Unauthorized):      later("wrong credentials"),
	string(fault.Forbidden):         later("not allowed"),
	string(fault.NotFound):          later("not found"),
	string(fault.OperationDisabled): later("switched off"),
	string(fault.BlockNotFound):     later("block not found"),
	string(fault.TextNotFound):      later("text not found"),
	string(fault.AmbiguousMatch):    later("several matches"),
	string(fault.OutOfScope):        later("out of scope"),
	string(fault.BlockLocked):       later("block locked"),
	string(fault.StaleVersion):      later("changed meanwhile"),
	string(fault.ShadowClosed):      later("review closed"),
	string(fault.TooLarge):          later("too large"),
	string(fault.RateLimited):       later("too often"),
}

// DeedName is what the audit log calls an operation. It is empty for one that Stet does not have.
func DeedName(ctx context.Context, operation string) string { return deedNames[operation].In(ctx) }

// deedsByName lists the operations in the order of their names in the reader's language.
func deedsByName(ctx context.Context) []string {
	byName := collate.New(language.Make(locale.Of(ctx).Tag))
	return slices.SortedFunc(maps.Keys(deedNames), func(a, b string) int { return byName.CompareString(DeedName(ctx, a), DeedName(ctx, b)) })
}

func outcomeName(ctx context.Context, outcome string) string {
	return cmp.Or(outcomeNames[outcome].In(ctx), t(ctx, "refused"))
}

// deedDetail names the roles with which the details of some deeds end, as in "ana@example.org: viewer → editor".
func deedDetail(ctx context.Context, deed workspace.Deed) string {
	if !slices.Contains([]string{"invite", "revoke_invitation", "join", "set_role"}, deed.Operation) {
		return deed.Detail
	}
	words := strings.Fields(deed.Detail)
	for i, word := range words {
		words[i] = cmp.Or(roleNames[workspace.Role(word)].In(ctx), word)
	}
	return strings.Join(words, " ")
}
