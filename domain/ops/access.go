package ops

import (
	"reflect"
	"slices"
	"strings"

	"stet/domain/fault"
	"stet/domain/workspace"
)

type accessParams struct {
	Emails []string `json:"emails" jsonschema:"The members who may see it, beside you. An empty list, with no groups, lifts the restriction."`
	Groups []string `json:"groups,omitempty" jsonschema:"The names of groups whose members may see it."`
}

// Access is what set_access returns.
type Access struct {
	DocumentID string `json:"document_id"`
	Restricted bool   `json:"restricted"` // by itself, or by a page above it
	// Emails are those of all who can now see a restricted page. A page above may keep out some who were named.
	Emails []string `json:"emails"`
}

var setAccess = func() *Operation {
	op := declare("set_access", "Restrict a page, with the pages under it, to some members and groups, or lift that. For people only.",
		func(_ *call, p accessParams) (action, error) { return action{direct: p.set}, nil }, schemaOf[onPage]())
	op.Returns, op.forPeople = reflect.TypeFor[Access](), true
	return op
}()

func (p accessParams) set(c *call) (any, error) {
	id := c.shared.DocumentID
	granteeIDs, err := p.granteeIDs(c)
	if err != nil {
		return nil, err
	}
	if len(granteeIDs) == 0 {
		err = c.workspace.Unrestrict(c.ctx, c.caller, id)
	} else {
		err = c.workspace.Restrict(c.ctx, c.caller, id, granteeIDs)
	}
	if err != nil {
		return nil, err
	}
	c.live.Notify(c.caller.Workspace.ID)
	page, err := c.workspace.Page(c.ctx, c.caller, id)
	access := Access{DocumentID: id, Restricted: page.Restriction != workspace.Unrestricted}
	if err != nil || !access.Restricted {
		return access, err
	}
	readers, err := c.workspace.Readers(c.ctx, c.caller, page)
	access.Emails = mapped(readers, func(m workspace.Member) string { return m.Email })
	return access, err
}

func (p accessParams) granteeIDs(c *call) (ids []string, err error) {
	members, err := c.workspace.Members(c.ctx, c.caller)
	if err != nil {
		return nil, err
	}
	byEmail := make(map[string]string, len(members))
	for _, m := range members {
		byEmail[m.Email] = m.ID
	}
	for _, email := range p.Emails {
		id, known := byEmail[strings.ToLower(strings.TrimSpace(email))]
		if !known {
			return nil, fault.New(fault.InvalidRequest, "no member has the email %.80q", email)
		}
		ids = append(ids, id)
	}
	groups, err := c.workspace.Groups(c.ctx, c.caller)
	if err != nil {
		return nil, err
	}
	for _, name := range p.Groups {
		at := slices.IndexFunc(groups, func(g workspace.Group) bool { return strings.EqualFold(g.Name, name) })
		if at < 0 {
			return nil, fault.New(fault.InvalidRequest, "no group is called %.80q", name)
		}
		ids = append(ids, groups[at].ID)
	}
	return ids, nil
}
