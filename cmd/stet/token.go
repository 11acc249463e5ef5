package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"stet/domain/ops"
	"stet/domain/store"
	"stet/domain/workspace"
)

type tokenCmd struct {
	Add    tokenAddCmd    `cmd:"" help:"Print a new token for a member, or for an agent of theirs."`
	List   tokenListCmd   `cmd:"" help:"List a member's tokens."`
	Revoke tokenRevokeCmd `cmd:"" help:"End a token at once."`
}

type ownerFlags struct {
	Email  string    `help:"The member's email." required:""`
	Folder dataFlags `embed:""`
}

func (f ownerFlags) with(ctx context.Context, use func(*workspace.Service, workspace.Member) error) error {
	if err := store.CheckData(ctx, f.Folder.place()); err != nil {
		return err
	}
	return f.Folder.with(ctx, func(db *store.DB) error {
		workspaces := workspace.New(db)
		member, err := workspaces.MemberByEmail(ctx, f.Email)
		if err != nil {
			return err
		}
		return use(workspaces, member)
	})
}

type tokenAddCmd struct {
	Owner ownerFlags `embed:""`
	// Agent is a pointer so that an empty name, as from an unset shell variable, cannot yield a personal token.
	Agent *string  `help:"Make it the token of an agent with this name, whose writes wait for review." placeholder:"NAME" xor:"name"`
	Label string   `help:"What Settings calls a personal token." xor:"name"`
	Allow []string `help:"The write operations that the agent may use, or all." placeholder:"OP"`
	Days  int      `help:"Make it expire after this many days." placeholder:"N"`
}

func (c *tokenAddCmd) Run(ctx context.Context) error {
	grant := workspace.Grant{Name: c.Label, Days: c.Days}
	if c.Agent != nil {
		grant.Name, grant.ForAgent = *c.Agent, true
	}
	if len(c.Allow) > 0 && !grant.ForAgent {
		return errors.New("--allow needs --agent NAME; a personal token may do all that its member may")
	}
	for _, name := range c.Allow {
		name = strings.TrimSpace(name)
		if isAlwaysOn := slices.ContainsFunc(ops.All(), func(op *ops.Operation) bool { return op.Name == name && !op.Writes }); !isAlwaysOn {
			grant.Allowed = append(grant.Allowed, name)
		}
	}
	if err := ops.CheckSwitches(grant.Allowed); err != nil {
		return err
	}
	return c.Owner.with(ctx, func(workspaces *workspace.Service, member workspace.Member) error {
		token, err := workspaces.AddToken(ctx, member, grant)
		if err == nil {
			fmt.Println(token)
		}
		return err
	})
}

type tokenListCmd struct {
	Owner ownerFlags `embed:""`
}

func (c *tokenListCmd) Run(ctx context.Context) error {
	day := func(at store.Time) string {
		if at == 0 {
			return "never"
		}
		return at.Time().Format(time.DateOnly)
	}
	return c.Owner.with(ctx, func(workspaces *workspace.Service, member workspace.Member) error {
		tokens, err := workspaces.Tokens(ctx, member)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ID\tNAME\tUSED\tEXPIRES\tWRITES")
		for _, t := range tokens {
			writes := "as the person"
			if t.ForAgent {
				writes = cmp.Or(strings.Join(t.Allowed, ","), "none")
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", t.ID, t.Name, day(t.UsedAt), day(t.ExpiresAt), writes)
		}
		return table.Flush()
	})
}

type tokenRevokeCmd struct {
	Owner ownerFlags `embed:""`
	ID    string     `arg:"" help:"The token's id, from 'stet token list'."`
}

func (c *tokenRevokeCmd) Run(ctx context.Context) error {
	return c.Owner.with(ctx, func(workspaces *workspace.Service, member workspace.Member) error {
		return workspaces.RevokeToken(ctx, member, c.ID)
	})
}
