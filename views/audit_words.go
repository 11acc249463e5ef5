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

// deedNames say nothing of how a deed ended: a record may be of one that was refused, or only tried.
var deedNames = map[string]locale.Phrase{
	"query":               later("Listing blocks"),
	"format_for_llm":      later("Reading a page"),
	"document_info":       later("Reading a page's details"),
	"list_documents":      later("Listing pages"),
	"search_documents":    later("Searching"),
	"diff_document":       later("Comparing versions"),
	"export_document":     later("Reading a whole page"),
	"extract_items":       later("Extracting items"),
	"list_comments":       later("Reading comments"),
	"wait_for_review":     later("Waiting for a review"),
	"complete_shadow":     later("Completing a proposal"),
	"create":              later("Creating a page"),
	"import_document":     later("Importing a page"),
	"create_block":        later("Adding blocks"),
	"update_block":        later("Changing a block"),
	"replace_text":        later("Replacing text"),
	"delete_block":        later("Deleting a block"),
	"move_block":          later("Moving a block"),
	"batch_ops":           later("Changing several blocks"),
	"markdown_edit":       later("Editing as Markdown"),
	"rename_document":     later("Renaming a page"),
	"move_document":       later("Moving a page"),
	"duplicate_document":  later("Duplicating a page"),
	"delete_document":     later("Moving a page to the trash"),
	"restore_version":     later("Restoring a version"),
	"restore_from_export": later("Restoring a snapshot"),
	"set_access":          later("Changing who has access"),
	"add_comment":         later("Commenting"),
	"reply_to_comment":    later("Replying to a comment"),
	"resolve_comment":     later("Resolving or reopening a thread"),
	"suggest_edit":        later("Suggesting an edit"),
	"edit_comment":        later("Editing a comment"),
	"delete_comment":      later("Deleting a comment"),
	"accept":              later("Accepting changes"),
	"reject":              later("Rejecting changes"),
	"withdraw":            later("Withdrawing a suggestion"),
	"undo":                later("Undoing a run"),
	"redo":                later("Redoing a run"),
	"name_version":        later("Naming a version"),
	"upload_file":         later("Uploading a file"),
	"set_icon":            later("Changing an icon"),
	"set_template":        later("Offering or withdrawing a template"),
	"restore_from_trash":  later("Restoring from the trash"),
	"delete_for_good":     later("Deleting for good"),
	"lift_restriction":    later("Lifting a restriction"),
	"take_back_page":      later("Taking back a page"),
	"share_publicly":      later("Sharing publicly"),
	"revoke_share":        later("Revoking a public link"),
	"export":              later("Exporting"),
	"take_back_import":    later("Taking back an import"),
	"restore_backup":      later("Restoring from a backup"),
	"connect_model":       later("Connecting a model"),
	"disconnect_model":    later("Disconnecting the model"),
	"create_workspace":    later("Creating the workspace"),
	"rename_workspace":    later("Renaming the workspace"),
	"invite":              later("Inviting a member"),
	"revoke_invitation":   later("Revoking an invitation"),
	"join":                later("Joining the workspace"),
	"set_role":            later("Changing a role"),
	"deactivate_member":   later("Deactivating a member"),
	"reactivate_member":   later("Reactivating a member"),
	"add_group":           later("Creating a group"),
	"rename_group":        later("Renaming a group"),
	"delete_group":        later("Deleting a group"),
	"add_to_group":        later("Adding a member to a group"),
	"add_self_to_group":   later("Adding themselves to a group"),
	"remove_from_group":   later("Removing a member from a group"),
	"sign_in":             later("Signing in"),
	"connect_provider":    later("Connecting single sign-on"),
	"end_session":         later("Ending a session"),
	"end_other_sessions":  later("Ending their other sessions"),
	"rename_member":       later("Changing their name"),
	"change_password":     later("Changing their password"),
	"offer_reset":         later("Making a reset link"),
	"reset_password":      later("Resetting their password"),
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
