package review

import (
	"strings"

	"stet/domain/workspace"
)

// ChosenRunID is how an id that a client chose is stored. With the workspace's id behind it, no other workspace can have taken it.
func ChosenRunID(caller workspace.Caller, id string) string { return id + "-" + caller.Workspace.ID }

// PublicID is the run's id as the API gives it: the one that its client chose, if it did.
func (r *Run) PublicID() string { return r.publicID(r.ID) }

// PublicParentID is PublicID for the run that this one goes on from.
func (r *Run) PublicParentID() string { return r.publicID(r.ParentID) }

func (r *Run) publicID(id string) string { return strings.TrimSuffix(id, "-"+r.workspaceID) }
