// Command stet serves a team's knowledge base, and looks after its data.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"stet/domain/llm"
	"stet/domain/store"
)

type commands struct {
	Serve serveCmd `cmd:"" help:"Serve the knowledge base."`
	User  struct {
		Add   userAddCmd   `cmd:"" help:"Add a member to the first workspace, which is made if there is none."`
		Reset userResetCmd `cmd:"" help:"Print a link with which a member chooses a new password."`
	} `cmd:"" help:"Manage members."`
	Token  tokenCmd  `cmd:"" help:"Manage tokens."`
	MCP    mcpCmd    `cmd:"" name:"mcp" help:"Serve a running server's MCP tools over stdin and stdout."`
	Import importCmd `cmd:"" help:"Bring a folder, zip or file into a running server: Markdown, Obsidian, Notion, Confluence or Outline."`
	Mirror mirrorCmd `cmd:"" help:"Keep a folder of Markdown files and a running server's pages in step."`
}

// dataFlags are the flags of every command that opens the database itself.
type dataFlags struct {
	Data string `help:"The folder that holds all data." default:"data" type:"path" placeholder:"DIR"`
}

func (f dataFlags) with(ctx context.Context, use func(*store.DB) error) error {
	db, err := store.Open(ctx, f.Data)
	if err != nil {
		return err
	}
	if err := use(db); err != nil {
		_ = db.Close() // the first error is the one to tell
		return err
	}
	return db.Close()
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the program at once.
	context.AfterFunc(ctx, stop)
	command := kong.Parse(&commands{},
		kong.Name("stet"), kong.Description("A team knowledge base where people and agents edit the same pages."),
		kong.Vars{"providers": llm.ProviderNames()},
		kong.DefaultEnvars("STET"), kong.BindTo(ctx, (*context.Context)(nil)), kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	command.FatalIfErrorf(command.Run())
}
