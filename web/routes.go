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
	rule   rule
}

func addRoutes(e *echo.Echo, h *handlers.Handlers, rates requestRates) {
	add := func(entries []entry, by proof, needs ...echo.MiddlewareFunc) {
		for _, r := range entries {
			e.Add(r.method, string(r.route), r.action, append(needs, rates.count)...).Name = string(r.rule) + " by " + string(by)
		}
	}
	add([]entry{
		{get, route.Health, h.ShowHealth, anyone},
		{get, route.Asset, serveAsset, anyone},
		{get, route.DiagramFrame, serveDiagramFrame, anyone},
		{get, route.OpenAPI, h.ShowOpenAPI, anyone},
		{get, route.Public, h.ShowPublicPage, anyone},
		{get, route.PublicPage, h.ShowPublicPage, anyone},
		{get, route.PublicFile, h.ShowPublicFile, anyone},
		{get, route.SetUp, h.ShowSetUp, anyone},
		{post, route.SetUp, h.SubmitSetUp, anyone},
		{get, route.SignIn, h.ShowSignIn, anyone},
		{post, route.SignIn, h.SignIn, anyone},
		{get, route.Provider, h.GoToProvider, anyone},
		{get, route.ProviderReturn, h.ReturnFromProvider, anyone},
		{get, route.Join, h.ShowInvitation, anyone},
		{post, route.Join, h.UseInvitation, anyone},
		{get, route.Reset, h.ShowReset, anyone},
		{post, route.Reset, h.ResetPassword, anyone},
		{post, route.SignOut, h.SignOut, anyone},
		{get, route.PageSocket, h.ConnectPage, members}, // checks the session itself
	}, bySession, readForm)

	add([]entry{
		{get, route.Home, h.ShowHome, members},
		{get, route.Tree, h.ShowTree, members},
		{post, route.Pages, h.CreatePage, editors},
		{get, route.Page, h.ShowPage, members},
		{post, route.PageTitle, h.RenamePage, editors},
		{get, route.PageExport, h.ExportPages, members},
		{get, route.ExportAsk, h.ShowExport, members},
		{get, route.Export, h.ExportPages, members},
		{get, route.ExportSettings, h.ShowExportSettings, members},
		{post, route.PageDelete, h.DeletePage, editors},
		{get, route.PageReview, h.ShowPageReview, members},
		{post, route.TabClose, h.CloseTab, members},
		{get, route.Overview, h.ShowOverview, members},
		{get, route.Surroundings, h.ShowSurroundings, members},
		{get, route.Links, h.FollowLinks, members},
		{get, route.PageMenu, h.ShowPageMenu, members},
		{get, route.PageMove, h.ShowMove, editors},
		{post, route.PageMove, h.MovePage, editors},
		{post, route.PageDuplicate, h.DuplicatePage, editors},
		{post, route.PageIcon, h.SetIcon, editors},
		{post, route.PageFavourite, h.SetFavourite, members},
		{post, route.PageTemplate, h.SetTemplate, editors},
		{get, route.Templates, h.ListTemplates, members},
		{post, route.Templates, h.UseTemplate, editors},
		{get, route.Tags, h.ListTags, members},
		{get, route.Tag, h.ShowTag, members},
		{get, route.PickTags, h.PickTags, members},
		{get, route.Search, h.ShowSearch, members},
		{get, route.PickResults, h.PickResults, members},
		{get, route.PickPages, h.PickPages, members},
		{get, route.PickMembers, h.PickMembers, members},
		{get, route.Trash, h.ListTrash, members},
		{post, route.TrashRestore, h.RestorePage, editors},
		{post, route.TrashErase, h.ErasePage, admins},
		{post, route.TrashEmpty, h.EmptyTrash, admins},

		{get, route.Versions, h.ListVersions, members},
		{get, route.PageHistory, h.CompareVersions, members},
		{get, route.PageAuthors, h.ShowAuthors, members},
		{get, route.PageRestore, h.PreviewRestore, editors},
		{post, route.PageRestore, h.RestoreVersion, editors},
		{post, route.VersionName, h.NameVersion, editors},
		{get, route.VersionStretch, h.UnfoldStretch, members},
		{get, route.Audit, h.ListAudit, admins},

		{get, route.Settings, h.ShowProfile, members},
		{get, route.Preferences, h.ShowPreferences, members},
		{post, route.Preferences, h.SetPreferences, members},
		{post, route.Settings, h.RenameMember, members},
		{get, route.Account, h.ShowAccount, members},
		{post, route.Password, h.ChangePassword, members},
		{post, route.SessionEnd, h.EndSession, members},
		{post, route.SessionsEnd, h.EndOtherSessions, members},

		{get, route.General, h.ShowWorkspace, members},
		{post, route.General, h.RenameWorkspace, admins},
		{get, route.Workspaces, h.AskWorkspaceName, admins},
		{post, route.Workspaces, h.CreateWorkspace, admins},
		{get, route.Workspace, h.SwitchWorkspace, members},
		{post, route.Workspace, h.SwitchWorkspace, members},

		{get, route.Members, h.ListMembers, members},
		{post, route.MemberRole, h.SetRole, admins},
		{post, route.MemberReset, h.OfferReset, admins},
		{post, route.MemberDeactivate, h.DeactivateMember, admins},
		{post, route.MemberReactivate, h.ReactivateMember, admins},
		{post, route.Invitations, h.Invite, admins},
		{post, route.InvitationRevoke, h.RevokeInvitation, admins},

		// No token reaches these, so none can make another or widen itself.
		{get, route.Tokens, h.ListTokens, members},
		{post, route.Tokens, h.CreateToken, members},
		{post, route.TokenRevoke, h.RevokeToken, members},
		{post, route.TokenSwitches, h.SetSwitches, members},
		{post, route.AssistantSwitches, h.SetSwitches, members},

		{get, route.PageSharing, h.ShowSharing, members},
		{post, route.PageRestrict, h.RestrictPage, editors},
		{post, route.PageUnrestrict, h.UnrestrictPage, editors},
		{post, route.PagePublish, h.PublishPage, editors},
		{post, route.PageUnpublish, h.UnpublishPage, editors},
		{get, route.Access, h.ShowAccess, admins},
		{post, route.ShareRevoke, h.RevokeShare, admins},
		{post, route.TakeBack, h.TakeBackPage, admins},
		{get, route.Groups, h.ShowGroups, members},
		{post, route.Groups, h.AddGroup, admins},
		{post, route.Group, h.RenameGroup, admins},
		{post, route.GroupDelete, h.DeleteGroup, admins},
		{post, route.GroupJoin, h.JoinGroup, admins},
		{post, route.GroupLeave, h.LeaveGroup, admins},

		{get, route.Model, h.ShowModel, admins},
		{post, route.Model, h.ConnectModel, admins},
		{post, route.ModelTrial, h.TryModel, admins},
		{post, route.ModelDisconnect, h.DisconnectModel, admins},

		{get, route.Imports, h.ListImports, editors},
		{get, route.Import, h.ShowImport, members},
		{post, route.ImportCancel, h.CancelImport, editors},
		{post, route.ImportTakeBack, h.TakeBackImport, deciders},

		{get, route.Threads, h.ListThreads, members},
		{get, route.ThreadNew, h.NewComment, commenters},
		{post, route.PageThreads, h.CreateThread, commenters},
		{post, route.PageSuggestions, h.SuggestEdit, commenters},
		{get, route.Comment, h.ShowCommentForm, commenters},
		{post, route.Comment, h.EditComment, commenters},
		{post, route.CommentDelete, h.DeleteComment, commenters},
		{post, route.ThreadReplies, h.ReplyToThread, commenters},
		{post, route.ThreadResolve, h.ResolveThread, commenters},
		{post, route.ThreadAsk, h.AskAboutThread, editors},
		{post, route.PageRead, h.ReadNotification, members},
		{get, route.Inbox, h.ShowInbox, members},
		{post, route.InboxRead, h.ReadInbox, members},

		{get, route.Reviews, h.ListReviews, members},
		{get, route.Review, h.ShowReview, members},
		{post, route.ReviewAccept, h.AcceptChanges, editors},
		{post, route.ReviewReject, h.RejectChanges, editors},
		{post, route.ReviewWithdraw, h.WithdrawSuggestion, commenters},
		{get, route.ReviewResolve, h.ShowChange, members},
		{post, route.ReviewResolve, h.ResolveChange, editors},

		{get, route.Chat, h.ShowChat, members},
		{post, route.Chat, h.SendChat, members},
		{get, route.ChatNew, h.NewChat, members},
		{get, route.ChatList, h.ListChats, members},
		{post, route.ChatResume, h.ResumeChat, people},
		{post, route.RunStop, h.StopRun, people},
		{post, route.RunRetry, h.RetryRun, members},
		{get, route.Run, h.ShowRun, members},
		{get, route.RunStream, h.StreamRun, members},
		{get, route.RunUndo, h.PreviewTurn(false), editors},
		{post, route.RunUndo, h.TurnRun(false), editors},
		{get, route.RunRedo, h.PreviewTurn(true), editors},
		{post, route.RunRedo, h.TurnRun(true), editors},
	}, bySession, needSession(h), readForm)

	add([]entry{
		{post, route.PageFiles, h.UploadFile, editors},
		{post, route.Imports, h.StartImport, editors},
		{get, route.Embed, h.ShowEmbed, members},
		{post, route.Highlight, h.HighlightCode, members},
		{get, route.Languages, h.ListLanguages, members},
		{post, route.Markdown, h.ParseMarkdown, members},
	}, bySession, needSession(h))

	add([]entry{
		{get, route.File, h.ShowFile, members},
		{http.MethodHead, route.File, h.ShowFile, members},
	}, byEither, needTokenOrSession(h))

	add([]entry{
		{post, route.MCP, h.ServeMCP(), members},
		{get, route.APIDocuments, h.ListDocuments, members},
		{get, route.APIChanges, h.ListChanges, members},
		{get, route.APIExport, h.GetExport, members},
		{post, route.APIFiles, h.UploadFile, editors},
		{post, route.APIImports, h.StartImport, editors},
		{get, route.APIImports, h.ListImportsAPI, members},
		{get, route.APIImport, h.GetImport, members},
		{post, route.APIImportCancel, h.CancelImport, editors},
		{post, route.APIImportTakeBack, h.TakeBackImport, deciders},
		{get, route.APITools, h.ListTools, members},
		{post, route.APIOps, h.RunOperation, members},
		{get, route.APIShadow, h.GetShadow, members},
		{post, route.APIAccept, h.AcceptShadow, deciders},
		{post, route.APIReject, h.RejectShadow, deciders},
		{post, route.APIRuns, h.StartRun, people},
		{get, route.APIRun, h.GetRun, members},
		{post, route.APIRunStop, h.StopRun, people},
		{post, route.APIRunUndo, h.TurnRunAPI(false), deciders},
		{post, route.APIRunRedo, h.TurnRunAPI(true), deciders},
	}, byToken, needToken(h))
}
