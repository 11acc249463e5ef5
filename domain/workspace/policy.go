package workspace

import (
	"slices"

	"stet/domain/fault"
)

// Role is what a member may do in a workspace.
type Role string

// The roles, from most rights to fewest.
const (
	Admin     Role = "admin"
	Editor    Role = "editor"
	Commenter Role = "commenter"
	Viewer    Role = "viewer"
)

// Roles lists them all.
var Roles = []Role{Admin, Editor, Commenter, Viewer}

// Check refuses what is no role.
func (r Role) Check() error {
	if slices.Contains(Roles, r) {
		return nil
	}
	return fault.New(fault.InvalidRequest, "the role must be admin, editor, commenter or viewer")
}

// Caller is a member, or an agent acting for one, in one workspace.
type Caller struct {
	Member    Member
	Workspace Workspace
	Role      Role
	Agent     Agent // zero for the person

	Workspaces []Workspace // all that the member is in
	Session    Session     // zero unless it is a browser
}

// IsIn reports whether the caller's member is in a workspace.
func (c Caller) IsIn(workspaceID string) bool {
	return slices.ContainsFunc(c.Workspaces, func(w Workspace) bool { return w.ID == workspaceID })
}

// MayManage covers members, invitations, the workspace's name, and making another workspace.
func (c Caller) MayManage() bool { return !c.IsAgent() && c.Role == Admin }

// CheckManage refuses a caller who may not.
func (c Caller) CheckManage() error {
	if c.MayManage() {
		return nil
	}
	return fault.New(fault.Forbidden, "only an admin can manage members and workspaces")
}

// Agent is a program that acts for a member.
type Agent struct {
	Name    string
	TokenID string   // empty for the assistant
	Allowed []string // the writes that are switched on, or AllWrites
}

// AllWrites switches every write on, as an entry of Agent.Allowed.
const AllWrites = "all"

// Allows reports whether a write operation is switched on for the agent.
func (a Agent) Allows(operation string) bool {
	return slices.Contains(a.Allowed, AllWrites) || slices.Contains(a.Allowed, operation)
}

// IsAgent reports whether the caller's writes must be reviewed.
func (c Caller) IsAgent() bool { return c.Agent.Name != "" }

// MayEdit covers every change to pages, made at once or staged.
func (c Caller) MayEdit() bool { return c.Role == Admin || c.Role == Editor }

// MayComment covers comments, resolving them, and suggested edits.
func (c Caller) MayComment() bool { return c.MayEdit() || c.Role == Commenter }

// CheckComment refuses a caller who may not.
func (c Caller) CheckComment() error {
	if c.MayComment() {
		return nil
	}
	return fault.New(fault.Forbidden, "%s is a viewer here and cannot comment; ask an admin for the commenter role", c.Member.Name)
}

// MayReword covers editing a member's comment.
func (c Caller) MayReword(authorID string) bool {
	return !c.IsAgent() && c.MayComment() && c.Member.ID == authorID
}

// MayRemoveComment covers deleting a member's comment.
func (c Caller) MayRemoveComment(authorID string) bool {
	return c.MayReword(authorID) || !c.IsAgent() && c.Role == Admin
}

// MayVouchFor covers restoring comments from a snapshot as a member's own. Anyone can write any name into one.
func (c Caller) MayVouchFor(authorID string) bool { return c.MayRemoveComment(authorID) }

// MayDecide covers accept, reject and undo. An agent never may, whatever its
// person's role: it could approve its own shadow.
func (c Caller) MayDecide() bool { return !c.IsAgent() && c.MayEdit() }

// MayAsk covers starting the assistant, through which an agent could get round its own switches.
func (c Caller) MayAsk() bool { return !c.IsAgent() }

// MayConnectModel covers choosing the model, and so where the workspace's pages are sent.
func (c Caller) MayConnectModel() bool { return !c.IsAgent() && c.Role == Admin }

// CheckConnectModel refuses a caller who may not.
func (c Caller) CheckConnectModel() error {
	if c.MayConnectModel() {
		return nil
	}
	return fault.New(fault.Forbidden, "only an admin can see or change the workspace's model")
}

// MayAudit covers reading the audit log.
func (c Caller) MayAudit() bool { return !c.IsAgent() && c.Role == Admin }

// MayShare covers restricting a page and giving it a public link. An agent never may: no review would hold that back.
func (c Caller) MayShare() bool { return !c.IsAgent() && c.MayEdit() }

// CheckShare refuses a caller who may not.
func (c Caller) CheckShare() error {
	if c.IsAgent() {
		return fault.New(fault.Forbidden, "only a person can change who sees a page")
	}
	return c.CheckEdit()
}

// SwitchedOn reports whether a write operation is on for this caller.
func (c Caller) SwitchedOn(operation string) bool {
	return !c.IsAgent() || c.Agent.Allows(operation)
}

// CheckEdit refuses a caller who may not edit.
func (c Caller) CheckEdit() error {
	if c.MayEdit() {
		return nil
	}
	return fault.New(fault.Forbidden, "%s is a %s here and cannot edit pages; ask an admin for the editor role", c.Member.Name, fault.Words(c.Role))
}

// CheckAttach refuses a caller who may not add a file to a page. For an agent that goes with adding blocks.
func (c Caller) CheckAttach() error {
	if !c.SwitchedOn("create_block") {
		return fault.New(fault.OperationDisabled, "an agent may upload files only if create_block is switched on for it")
	}
	return c.CheckEdit()
}

// CheckDecide refuses a caller who may not accept, reject or undo.
func (c Caller) CheckDecide() error {
	if c.IsAgent() {
		return fault.New(fault.Forbidden, "an agent cannot accept, reject or undo; give review_url to a person")
	}
	return c.CheckEdit()
}

// MayErase covers deleting pages for good, which nothing undoes.
func (c Caller) MayErase() bool { return !c.IsAgent() && c.Role == Admin }

// CheckErase refuses a caller who may not.
func (c Caller) CheckErase() error {
	if c.MayErase() {
		return nil
	}
	return fault.New(fault.Forbidden, "only an admin can delete pages for good")
}
