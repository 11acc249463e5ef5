package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"stet/handlers"
	"stet/views/route"
)

const get, post = http.MethodGet, http.MethodPost

type entry struct {
	method string
	route  route.Route
	action echo.HandlerFunc
}

func addRoutes(e *echo.Echo, h *handlers.Handlers, rates requestRates) {
	add := func(entries []entry, needs ...echo.MiddlewareFunc) {
		for _, r := range entries {
			e.Add(r.method, string(r.route), r.action, append(needs, rates.count)...)
		}
	}
	add([]entry{
		{get, route.Health, h.ShowHealth},
		{get, route.Asset, serveAsset},
		{get, route.DiagramFrame, serveDiagramFrame},
		{get, route.OpenAPI, h.ShowOpenAPI},
		{get, route.Public, h.ShowPublicPage},
		{get, route.PublicPage, h.ShowPublicPage},
		{get, route.PublicFile, h.ShowPublicFile},
		{get, route.SetUp, h.ShowSetUp},
		{post, route.SetUp, h.SubmitSetUp},
		{get, route.SignIn, h.ShowSignIn},
		{post, route.SignIn, h.SignIn},
		{get, route.Provider, h.GoToProvider},
		{get, route.ProviderReturn, h.ReturnFromProvider},
		{get, route.Join, h.ShowInvitation},
		{post, route.Join, h.UseInvitation},
		{get, route.Reset, h.ShowReset},
		{post, route.Reset, h.ResetPassword},
		{post, route.SignOut, h.SignOut},
		{get, route.PageSocket, h.ConnectPage}, // checks the session itself
	}, readForm)

	add([]entry{
		{get, route.Home, h.ShowHome},
		{get, route.Tree, h.ShowTree},
		{post, route.Pages, h.CreatePage},
		{get, route.Page, h.ShowPage},
		{post, route.PageTitle, h.RenamePage},
		{get, route.PageExport, h.ExportPages},
		{get, route.ExportAsk, h.ShowExport},
		{get, route.Export, h.ExportPages},
		{get, route.ExportSettings, h.ShowExportSettings},
		{post, route.PageDelete, h.DeletePage},
		{get, route.PageReview, h.ShowPageReview},
		{post, route.TabClose, h.CloseTab},
		{get, route.Overview, h.ShowOverview},
		{get, route.Surroundings, h.ShowSurroundings},
		{get, route.Links, h.FollowLinks},
		{get, route.PageMenu, h.ShowPageMenu},
		{get, route.PageMove, h.ShowMove},
		{post, route.PageMove, h.MovePage},
		{post, route.PageDuplicate, h.DuplicatePage},
		{post, route.PageIcon, h.SetIcon},
		{post, route.PageFavourite, h.SetFavourite},
		{post, route.PageTemplate, h.SetTemplate},
		{get, route.Templates, h.ListTemplates},
		{post, route.Templates, h.UseTemplate},
		{get, route.Tags, h.ListTags},
		{get, route.Tag, h.ShowTag},
		{get, route.PickTags, h.PickTags},
		{get, route.Search, h.ShowSearch},
		{get, route.PickResults, h.PickResults},
		{get, route.PickPages, h.PickPages},
		{get, route.PickMembers, h.PickMembers},
		{get, route.Trash, h.ListTrash},
		{post, route.TrashRestore, h.RestorePage},
		{post, route.TrashErase, h.ErasePage},
		{post, route.TrashEmpty, h.EmptyTrash},

		{get, route.Versions, h.ListVersions},
		{get, route.PageHistory, h.CompareVersions},
		{get, route.PageAuthors, h.ShowAuthors},
		{get, route.PageRestore, h.PreviewRestore},
		{post, route.PageRestore, h.RestoreVersion},
		{post, route.VersionName, h.NameVersion},
		{get, route.VersionStretch, h.UnfoldStretch},
		{get, route.Audit, h.ListAudit},

		{get, route.Settings, h.ShowProfile},
		{get, route.Preferences, h.ShowPreferences},
		{post, route.Preferences, h.SetPreferences},
		{post, route.Settings, h.RenameMember},
		{get, route.Account, h.ShowAccount},
		{post, route.Password, h.ChangePassword},
		{post, route.SessionEnd, h.EndSession},
		{post, route.SessionsEnd, h.EndOtherSessions},

		{get, route.General, h.ShowWorkspace},
		{post, route.General, h.RenameWorkspace},
		{get, route.Workspaces, h.AskWorkspaceName},
		{post, route.Workspaces, h.CreateWorkspace},
		{get, route.Workspace, h.SwitchWorkspace},
		{post, route.Workspace, h.SwitchWorkspace},

		{get, route.Members, h.ListMembers},
		{post, route.MemberRole, h.SetRole},
		{post, route.MemberReset, h.OfferReset},
		{post, route.MemberDeactivate, h.DeactivateMember},
		{post, route.MemberReactivate, h.ReactivateMember},
		{post, route.Invitations, h.Invite},
		{post, route.InvitationRevoke, h.RevokeInvitation},

		// No token reaches these, so none can make another or widen itself.
		{get, route.Tokens, h.ListTokens},
		{post, route.Tokens, h.CreateToken},
		{post, route.TokenRevoke, h.RevokeToken},
		{post, route.TokenSwitches, h.SetSwitches},
		{post, route.AssistantSwitches, h.SetSwitches},

		{get, route.PageSharing, h.ShowSharing},
		{post, route.PageRestrict, h.RestrictPage},
		{post, route.PageUnrestrict, h.UnrestrictPage},
		{post, route.PagePublish, h.PublishPage},
		{post, route.PageUnpublish, h.UnpublishPage},
		{get, route.Access, h.ShowAccess},
		{post, route.ShareRevoke, h.RevokeShare},
		{post, route.TakeBack, h.TakeBackPage},
		{get, route.Groups, h.ShowGroups},
		{post, route.Groups, h.AddGroup},
		{post, route.Group, h.RenameGroup},
		{post, route.GroupDelete, h.DeleteGroup},
		{post, route.GroupJoin, h.JoinGroup},
		{post, route.GroupLeave, h.LeaveGroup},

		{get, route.Model, h.ShowModel},
		{post, route.Model, h.ConnectModel},
		{post, route.ModelTrial, h.TryModel},
		{post, route.ModelDisconnect, h.DisconnectModel},

		{get, route.Imports, h.ListImports},
		{get, route.Import, h.ShowImport},
		{post, route.ImportCancel, h.CancelImport},
		{post, route.ImportTakeBack, h.TakeBackImport},

		{get, route.Threads, h.ListThreads},
		{get, route.ThreadNew, h.NewComment},
		{post, route.PageThreads, h.CreateThread},
		{post, route.PageSuggestions, h.SuggestEdit},
		{get, route.Comment, h.ShowCommentForm},
		{post, route.Comment, h.EditComment},
		{post, route.CommentDelete, h.DeleteComment},
		{post, route.ThreadReplies, h.ReplyToThread},
		{post, route.ThreadResolve, h.ResolveThread},
		{post, route.ThreadAsk, h.AskAboutThread},
		{post, route.PageRead, h.ReadNotification},
		{get, route.Inbox, h.ShowInbox},
		{post, route.InboxRead, h.ReadInbox},

		{get, route.Reviews, h.ListReviews},
		{get, route.Review, h.ShowReview},
		{post, route.ReviewAccept, h.AcceptChanges},
		{post, route.ReviewReject, h.RejectChanges},
		{post, route.ReviewWithdraw, h.WithdrawSuggestion},
		{get, route.ReviewResolve, h.ShowChange},
		{post, route.ReviewResolve, h.ResolveChange},

		{get, route.Chat, h.ShowChat},
		{post, route.Chat, h.SendChat},
		{get, route.ChatNew, h.NewChat},
		{get, route.ChatList, h.ListChats},
		{post, route.ChatResume, h.ResumeChat},
		{post, route.RunStop, h.StopRun},
		{post, route.RunRetry, h.RetryRun},
		{get, route.Run, h.ShowRun},
		{get, route.RunStream, h.StreamRun},
		{get, route.RunUndo, h.PreviewTurn(false)},
		{post, route.RunUndo, h.TurnRun(false)},
		{get, route.RunRedo, h.PreviewTurn(true)},
		{post, route.RunRedo, h.TurnRun(true)},
	}, needSession(h), readForm)

	add([]entry{
		{post, route.PageFiles, h.UploadFile},
		{post, route.Imports, h.StartImport},
		{get, route.Embed, h.ShowEmbed},
		{post, route.Highlight, h.HighlightCode},
		{get, route.Languages, h.ListLanguages},
		{post, route.Markdown, h.ParseMarkdown},
	}, needSession(h))

	add([]entry{
		{get, route.File, h.ShowFile},
		{http.MethodHead, route.File, h.ShowFile},
	}, needTokenOrSession(h))

	add([]entry{
		{post, route.MCP, h.ServeMCP()},
		{get, route.APIDocuments, h.ListDocuments},
		{get, route.APIChanges, h.ListChanges},
		{get, route.APIExport, h.GetExport},
		{post, route.APIFiles, h.UploadFile},
		{post, route.APIImports, h.StartImport},
		{get, route.APIImports, h.ListImportsAPI},
		{get, route.APIImport, h.GetImport},
		{post, route.APIImportCancel, h.CancelImport},
		{post, route.APIImportTakeBack, h.TakeBackImport},
		{get, route.APITools, h.ListTools},
		{post, route.APIOps, h.RunOperation},
		{get, route.APIShadow, h.GetShadow},
		{post, route.APIAccept, h.AcceptShadow},
		{post, route.APIReject, h.RejectShadow},
		{post, route.APIRuns, h.StartRun},
		{get, route.APIRun, h.GetRun},
		{post, route.APIRunStop, h.StopRun},
		{post, route.APIRunUndo, h.TurnRunAPI(false)},
		{post, route.APIRunRedo, h.TurnRunAPI(true)},
	}, needToken(h))
}
