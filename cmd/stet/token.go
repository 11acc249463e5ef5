package main

import (
	"context"
	"fmt"
	"strings"

	"stet/domain/ops"
	"stet/domain/store"
	"stet/domain/workspace"
)

type tokenAddCmd struct {
	Email  string    `help:"The member that the token acts for." required:""`
	Agent  string    `help:"Make it the token of an agent with this name, whose writes wait for review." placeholder:"NAME"`
	Allow  []string  `help:"The write operations that the agent may use, or all." placeholder:"OP"`
	Folder dataFlags `embed:""`
}

func (c *tokenAddCmd) Run(ctx context.Context) error {
	for i, name := range c.Allow {
		c.Allow[i] = strings.TrimSpace(name)
	}
	if err := ops.CheckSwitches(c.Allow); err != nil {
		return err
	}
	return c.Folder.with(ctx, func(db *store.DB) error {
		token, err := workspace.New(db).AddToken(ctx, c.Email, workspace.Agent{Name: c.Agent, Allowed: c.Allow})
		if err == nil {
			fmt.Println(token)
		}
		return err
	})
}
