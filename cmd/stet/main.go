// Command stet serves a team's knowledge base, and looks after its data.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"stet/domain/llm"
	"stet/domain/store"
)

const description = `A team knowledge base where people and agents edit the same pages.

To begin, run 'stet serve' and open the link that it prints. Flags that hold a setting also read the variable STET_<FLAG>, such as STET_DATA.`

type commands struct {
	Version kong.VersionFlag `help:"Print the version." env:"-"`

	Serve serveCmd `cmd:"" help:"Serve the knowledge base."`
	User  struct {
		Add   userAddCmd   `cmd:"" help:"Add a member to the first workspace, which is made if there is none."`
		Reset userResetCmd `cmd:"" help:"Print a link with which a member chooses a new password."`
	} `cmd:"" help:"Manage members."`
	Token  tokenCmd  `cmd:"" help:"Manage tokens."`
	MCP    mcpCmd    `cmd:"" name:"mcp" help:"Serve a running server's MCP tools over stdin and stdout."`
	Import importCmd `cmd:"" help:"Bring a folder, zip or file into a running server: Markdown, Obsidian, Notion, Confluence or Outline."`
	Export exportCmd `cmd:"" help:"Take the pages of a running server out as files."`
	Mirror mirrorCmd `cmd:"" help:"Keep a folder of Markdown files and a running server's pages in step."`

	Backup  backupCmd  `cmd:"" help:"Write all data to one file. The server may be running."`
	Restore restoreCmd `cmd:"" help:"Check a backup, and fill a data folder or a database from it."`
	Move    moveCmd    `cmd:"" help:"Copy a data folder into a PostgreSQL database, and verify the copy."`
	Verify  verifyCmd  `cmd:"" help:"Replay every page's log and read every attachment; exit 0 only if all is whole."`
}

// dataFlags are the flags of every command that opens the database itself.
type dataFlags struct {
	Data     string `help:"The folder that holds all data; with --database, what is not there." default:"data" type:"path" placeholder:"DIR"`
	Database string `help:"A PostgreSQL database, which several servers can share. Other users of the machine can see flags, so prefer the variable." placeholder:"postgres://…"`
	Files    string `help:"With --database, the shared folder or s3:// bucket for attachments. By default the data folder." placeholder:"PLACE"`
}

func (f dataFlags) Validate() error {
	if f.Files != "" && f.Database == "" {
		return errors.New("--files needs --database; with SQLite, attachments are in the data folder")
	}
	return nil
}

func (f dataFlags) place() store.Place {
	return store.Place{Dir: f.Data, Database: f.Database, Files: f.Files}
}

// name never repeats the database's address, which may hold a password.
func (f dataFlags) name() string {
	if f.Database != "" {
		return "the database"
	}
	return f.Data
}

func (f dataFlags) with(ctx context.Context, use func(*store.DB) error) error {
	return f.through(ctx, store.Open, use)
}

func (f dataFlags) through(ctx context.Context, open func(context.Context, store.Place) (*store.DB, error), use func(*store.DB) error) error {
	db, err := open(ctx, f.place())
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
	if len(os.Args) == 1 {
		os.Args = append(os.Args, "--help")
	}
	command := kong.Parse(&commands{},
		kong.Name("stet"), kong.Description(description),
		kong.Vars{"providers": llm.ProviderNames(), "version": version()},
		kong.DefaultEnvars("STET"), kong.BindTo(ctx, (*context.Context)(nil)), kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	command.FatalIfErrorf(checkFilled(command))
	command.FatalIfErrorf(command.Run())
}

// checkFilled refuses what an unset shell variable leaves of a flag. It would mean other data, or for --addr every network.
// An empty STET_ variable counts as not set, unless it would take the place of a default.
func checkFilled(command *kong.Context) error {
	for _, flag := range command.Flags() {
		given := slices.ContainsFunc(command.Path, func(p *kong.Path) bool { return p.Flag == flag })
		if slices.Contains([]string{"addr", "data", "database", "files", "secret", "backups"}, flag.Name) && flag.Target.IsZero() && (given || flag.HasDefault) {
			return fmt.Errorf("--%s or %s is empty; give it a value, or leave it out", flag.Name, flag.Envs[0])
		}
	}
	return nil
}
