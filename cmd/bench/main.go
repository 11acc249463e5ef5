// Command bench times a built Stet against its peers and targets, and prints one Markdown table.
// With --eval it measures the assistant on a real model instead, and with --soak it tries to make the server fail.
//
// It may import the pure packages of the domain. All else it reaches as a user does, in another process.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
)

// benchmark is work that can be run by name. Each gets a server of its own.
type benchmark struct {
	name string
	run  benchmarkFunc
}

type benchmarkFunc func(context.Context, *bench, *server) ([]row, error)

var benchmarks = []benchmark{
	{"typists", onePage.run},
	{"many-pages", manyPages.run},
	{"open", longPage.run},
	{"idle", idleServer.run},
	{"kill", killed.run},
	{"markdown", markdownInAndOut},
	{"chat", chatApply},
	{"chat-paint", chatPaint},
	{"first-token", firstToken},
	{"keystroke", keystroke},
	{"slow-link", slowLink},
	{"script", scriptSize},
	{"diff", diffPages},
	{"review", acceptAndUndo},
	{"comments", commentedPage},
	{"update", updateBlock},
	{"operations", everyOperation},
	{"screens", atSizes("blocks", smallPage, largePage, screens)},
	{"chromium", atSizes("blocks in Chromium", smallPage, largePage, inChromium)},
	{"commands", atSizes("pages", 20, 400, commands)},
	{"serve", servePage},
	{"import", importPages},
	{"import-large", importArchive},
	{"export", exportPages},
	{"mirror", mirrorPages},
	{"search", searchPages},
	{"tree", browseTree},
	{"access", browseRestricted},
	{"servers", severalServers},
	{"servers-search", searchOnPostgres},
	{"pages", tenfold("pages", 100_000, manyBranches)},
	{"blocks", tenfold("blocks on a page", 50_000, manyBlocks)},
	{"commits", tenfold("commits on a page", 1_000_000, longHistory)},
	{"changes", tenfold("changes in a review", 1000, manyChanges)},
	{"sockets", tenfold("sockets", 1000, manySockets)},
	{"database", atSizes("keys, each a commit", 1000, 10_000, databaseGrowth)},
	{"idle-pages", idlePages},
}

// largest is what --quick leaves out.
var largest = []string{"many-pages", "import-large", "tree", "export", "mirror", "search", "servers", "servers-search", "pages", "commits", "idle-pages"}

type bench struct {
	Only  []string `arg:"" optional:"" help:"The benchmarks to run, of ${names}. By default, all."`
	Stet  string   `help:"The program to time." required:"" type:"existingfile"`
	Pages string   `help:"A folder of Markdown files. By default $$STET_CORPUS/pages, or else generated pages." type:"existingdir"`
	Web   string   `help:"The browser project, with its modules installed." default:"web" type:"existingdir"`
	Quick bool     `help:"Take fewer rounds, and leave out the largest inputs."`
	Write string   `help:"A Markdown file to put the table in. The chart goes beside it." type:"existingfile"`

	evaluation
	soak

	scratch string
	peers   string // the folder that they are installed in
	library library
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	b := &bench{}
	command := kong.Parse(b, kong.Name("bench"), kong.Vars{"names": strings.Join(names(benchmarks), ", ")})
	command.FatalIfErrorf(b.run(ctx))
}

func names(of []benchmark) (all []string) {
	for _, each := range of {
		all = append(all, each.name)
	}
	return all
}

func choose(only []string) ([]benchmark, error) {
	for _, name := range only {
		if !slices.Contains(names(benchmarks), name) {
			return nil, fmt.Errorf("no benchmark is called %q; there are %s", name, strings.Join(names(benchmarks), ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(benchmarks), func(each benchmark) bool {
		return len(only) > 0 && !slices.Contains(only, each.name)
	}), nil
}

// run fails if a result is wrong. A missed target is a result.
func (b *bench) run(ctx context.Context) error {
	chosen, err := choose(b.Only)
	if err != nil && !b.Growth {
		return err
	}
	if b.scratch, err = os.MkdirTemp(filepath.Dir(b.Stet), "bench-"); err != nil { // /tmp may be in memory, where fsync is free
		return err
	}
	defer os.RemoveAll(b.scratch)
	if b.Eval {
		return b.evaluate(ctx)
	}
	if err := b.readPages(); err != nil {
		return err
	}
	if b.Soak {
		return b.runSoak(ctx)
	}
	if err := b.install(); err != nil {
		return err
	}
	if b.Quick && len(b.Only) == 0 {
		chosen = slices.DeleteFunc(chosen, func(each benchmark) bool { return slices.Contains(largest, each.name) })
	}
	var rows []row
	var failures error
	for i, each := range chosen {
		fmt.Fprintf(os.Stderr, "[%d/%d] %s ", i+1, len(chosen), each.name)
		began := time.Now()
		measured, err := b.measure(ctx, each)
		fmt.Fprintf(os.Stderr, "(%.1f s)\n", time.Since(began).Seconds())
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err != nil {
			measured, failures = []row{{work: each.name}}, errors.Join(failures, fmt.Errorf("%s: %w", each.name, err))
		}
		rows = append(rows, measured...)
	}
	figures := fmt.Sprintf("%s\n\n%s", b.setting(), table(rows))
	fmt.Print("\n", figures)
	if b.Write != "" {
		failures = errors.Join(failures, writeFigures(b.Write, figures, rows))
	}
	return failures
}

func (b *bench) measure(ctx context.Context, each benchmark) ([]row, error) {
	s, err := b.startServer(ctx)
	if err != nil {
		return nil, err
	}
	defer s.stop()
	return each.run(ctx, b, s)
}
