// Package route names every address of the site. The route table serves these
// patterns and views fill them in, so the two cannot drift apart.
//
// It imports nothing of Stet's.
package route

import (
	"net/url"
	"strings"
)

// Route is a path in which a segment that starts with a colon, or is a star, stands for a value.
type Route string

// Open to anyone.
const (
	Health Route = "/healthz"
	Asset  Route = "/static/:version/*"
	SetUp  Route = "/setup/:key"
	SignIn Route = "/login"

	Provider       Route = "/login/oidc"
	ProviderReturn Route = "/login/oidc/callback"
	Join           Route = "/join/:key"
	Reset          Route = "/reset/:key"

	OpenAPI      Route = "/api/v1/openapi.json"
	DiagramFrame Route = "/diagram"

	Public     Route = "/s/:key"
	PublicPage Route = "/s/:key/:id"
	PublicFile Route = "/s/:key/:id/files/:file/:name"
)

// File is for a signed-in browser or a token.
const File Route = "/files/:id/:name"

// For a signed-in browser.
const (
	Home       Route = "/"
	SignOut    Route = "/logout"
	Tree       Route = "/tree"
	Pages      Route = "/pages"
	Page       Route = "/d/:id"
	PageSocket Route = "/d/:id/socket"
	PageTitle  Route = "/d/:id/title"
	PageExport Route = "/d/:id/export"
	ExportAsk  Route = "/d/:id/export/options"
	PageDelete Route = "/d/:id/delete"
	PageReview Route = "/d/:id/review"
	TabClose   Route = "/tabs/:id/close"

	Overview      Route = "/home"
	Surroundings  Route = "/surroundings"
	Links         Route = "/links"
	PageMenu      Route = "/d/:id/menu"
	PageMove      Route = "/d/:id/move"
	PageDuplicate Route = "/d/:id/duplicate"
	PageIcon      Route = "/d/:id/icon"
	PageFavourite Route = "/d/:id/favourite"
	PageTemplate  Route = "/d/:id/template"
	Templates     Route = "/templates"
	Tags          Route = "/tags"
	Tag           Route = "/tag"

	Search      Route = "/search"
	PickResults Route = "/pick/results"
	PickPages   Route = "/pick/pages"
	PickTags    Route = "/pick/tags"
	PickMembers Route = "/pick/members"

	PageFiles Route = "/d/:id/files"
	Embed     Route = "/embed"
	Highlight Route = "/highlight"
	Languages Route = "/languages"
	Markdown  Route = "/markdown"

	Versions       Route = "/versions"
	PageHistory    Route = "/d/:id/history"
	PageAuthors    Route = "/d/:id/authors"
	PageRestore    Route = "/d/:id/restore"
	VersionName    Route = "/d/:id/versions/:version/name"
	VersionStretch Route = "/d/:id/versions/:version/blocks"
	Audit          Route = "/audit"

	Settings Route = "/settings"

	Account     Route = "/settings/account"
	Password    Route = "/settings/account/password"
	SessionsEnd Route = "/settings/account/sessions/end"
	SessionEnd  Route = "/settings/account/sessions/:session/end"

	General    Route = "/settings/workspace"
	Workspaces Route = "/workspaces"
	Workspace  Route = "/w/:workspace"

	Members          Route = "/settings/members"
	MemberRole       Route = "/settings/members/:member/role"
	MemberReset      Route = "/settings/members/:member/reset"
	MemberDeactivate Route = "/settings/members/:member/deactivate"
	MemberReactivate Route = "/settings/members/:member/reactivate"
	Invitations      Route = "/settings/invitations"
	InvitationRevoke Route = "/settings/invitations/:invitation/revoke"

	Tokens            Route = "/settings/tokens"
	TokenRevoke       Route = "/settings/tokens/:id/revoke"
	TokenSwitches     Route = "/settings/tokens/:id/switches"
	AssistantSwitches Route = "/settings/assistant/switches"

	Preferences Route = "/settings/preferences"

	PageSharing    Route = "/d/:id/sharing"
	PageRestrict   Route = "/d/:id/restrict"
	PageUnrestrict Route = "/d/:id/unrestrict"
	PagePublish    Route = "/d/:id/publish"
	PageUnpublish  Route = "/d/:id/unpublish"
	Access         Route = "/settings/access"
	ShareRevoke    Route = "/settings/access/shares/:id/revoke"
	TakeBack       Route = "/settings/access/orphans/:id"
	Groups         Route = "/settings/groups"
	Group          Route = "/settings/groups/:id"
	GroupDelete    Route = "/settings/groups/:id/delete"
	GroupJoin      Route = "/settings/groups/:id/join"
	GroupLeave     Route = "/settings/groups/:id/leave"

	Model           Route = "/settings/model"
	ModelTrial      Route = "/settings/model/trial"
	ModelDisconnect Route = "/settings/model/disconnect"

	Export         Route = "/export"
	ExportSettings Route = "/settings/export"

	Trash        Route = "/trash"
	TrashRestore Route = "/trash/:id/restore"
	TrashErase   Route = "/trash/:id/erase"
	TrashEmpty   Route = "/trash/empty"

	Imports        Route = "/imports"
	Import         Route = "/imports/:id"
	ImportCancel   Route = "/imports/:id/cancel"
	ImportTakeBack Route = "/imports/:id/take-back"

	Threads         Route = "/comments"
	PageThreads     Route = "/d/:id/comments"
	ThreadNew       Route = "/d/:id/comments/new"
	Comment         Route = "/d/:id/comments/:comment"
	CommentDelete   Route = "/d/:id/comments/:comment/delete"
	ThreadReplies   Route = "/d/:id/comments/:comment/replies"
	ThreadResolve   Route = "/d/:id/comments/:comment/resolve"
	ThreadAsk       Route = "/d/:id/comments/:comment/ask"
	PageSuggestions Route = "/d/:id/suggestions"
	PageRead        Route = "/d/:id/read"
	Inbox           Route = "/inbox"
	InboxRead       Route = "/inbox/read"

	Reviews        Route = "/reviews"
	Review         Route = "/reviews/:id"
	ReviewAccept   Route = "/reviews/:id/accept"
	ReviewReject   Route = "/reviews/:id/reject"
	ReviewWithdraw Route = "/reviews/:id/withdraw"
	ReviewResolve  Route = "/reviews/:id/pages/:page/changes/:change"

	Chat       Route = "/chat"
	ChatNew    Route = "/chat/new"
	ChatList   Route = "/chat/list"
	ChatResume Route = "/chat/interrupts/:id"
	RunStop    Route = "/runs/:id/stop"
	RunRetry   Route = "/runs/:id/retry"
	Run        Route = "/runs/:id"
	RunStream  Route = "/runs/:id/stream"
	RunUndo    Route = "/runs/:id/undo"
	RunRedo    Route = "/runs/:id/redo"
)

// For a token.
const (
	API          Route = "/api/"
	MCP          Route = "/mcp"
	APIDocuments Route = "/api/v1/documents"
	APIChanges   Route = "/api/v1/changes"
	APIExport    Route = "/api/v1/export"
	APIFiles     Route = "/api/v1/documents/:id/files"
	APITools     Route = "/api/v1/tools"
	APIOps       Route = "/api/v1/ops"
	APIShadow    Route = "/api/v1/shadows/:id"
	APIAccept    Route = "/api/v1/shadows/:id/accept"
	APIReject    Route = "/api/v1/shadows/:id/reject"
	APIRuns      Route = "/api/v1/runs"
	APIRun       Route = "/api/v1/runs/:id"
	APIRunStop   Route = "/api/v1/runs/:id/stop"
	APIRunUndo   Route = "/api/v1/runs/:id/undo"
	APIRunRedo   Route = "/api/v1/runs/:id/redo"

	APIImports        Route = "/api/v1/imports"
	APIImport         Route = "/api/v1/imports/:id"
	APIImportCancel   Route = "/api/v1/imports/:id/cancel"
	APIImportTakeBack Route = "/api/v1/imports/:id/take-back"
)

// URL fills in the route's values. Further arguments are a query, as names and values in turn.
func (r Route) URL(values ...string) string {
	segments := strings.Split(string(r), "/")
	for i, segment := range segments {
		if segment == "*" || strings.HasPrefix(segment, ":") {
			segments[i], values = url.PathEscape(values[0]), values[1:]
		}
	}
	query := url.Values{}
	for ; len(values) > 1; values = values[2:] {
		if values[1] != "" {
			query.Add(values[0], values[1])
		}
	}
	if len(query) == 0 {
		return strings.Join(segments, "/")
	}
	return strings.Join(segments, "/") + "?" + query.Encode()
}
