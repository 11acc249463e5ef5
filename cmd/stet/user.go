package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stet/domain/store"
	"stet/domain/workspace"
	"stet/views/route"
)

type userAddCmd struct {
	Email         string    `help:"The address that the member signs in with." required:""`
	Name          string    `help:"The name that others see." required:""`
	Role          string    `help:"admin, editor, commenter or viewer." enum:"admin,editor,commenter,viewer" default:"editor"`
	PasswordStdin bool      `help:"Read the password from standard input, so that it stays out of the shell's history." required:""`
	Folder        dataFlags `embed:""`
}

func (c *userAddCmd) Run(ctx context.Context) error {
	password, err := io.ReadAll(transform.NewReader(io.LimitReader(os.Stdin, 64<<10), unicode.BOMOverride(encoding.UTF8Validator)))
	if err != nil {
		return fmt.Errorf("reading the password: %w", err)
	}
	joiner := workspace.Joiner{Email: c.Email, Name: c.Name, Role: workspace.Role(c.Role), Password: strings.TrimRight(string(password), "\r\n")}
	return c.Folder.with(ctx, func(db *store.DB) error {
		added, err := workspace.New(db).AddMember(ctx, joiner)
		if err == nil {
			fmt.Printf("Added %s to %s as %s.\n", added.Member.Email, added.Workspace.Name, added.Role)
		}
		return err
	})
}

type userResetCmd struct {
	Member  ownerFlags `embed:""`
	BaseURL string     `help:"The address that people use, as given to 'stet serve'." default:"http://127.0.0.1:8080" placeholder:"URL"`
}

func (c *userResetCmd) Run(ctx context.Context) error {
	return c.Member.with(ctx, func(workspaces *workspace.Service, member workspace.Member) error {
		key, err := workspaces.OfferResetAsOperator(ctx, member)
		if err == nil {
			fmt.Println(strings.TrimRight(c.BaseURL, "/") + route.Reset.URL(key))
		}
		return err
	})
}
