package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"
)

// The members and their password are those that web/e2e/support signs in with.
const (
	ana      = "ana@example.org"
	mei      = "mei@example.org"
	password = "correct horse"
)

// server is the real program on loopback, with a data folder of its own and its default settings.
type server struct {
	binary, data, url string
	token             string    // Ana's own
	withModel         bool      // it takes the model that the shell's variables name
	log               io.Writer // takes stderr, if it is set
	env               []string  // further settings
	process           *exec.Cmd
}

// install copies the program, as its users do. Linux maps a file that a linker has just written in pieces
// so large that nearly all of it counts as resident.
func (b *bench) install() error {
	program, err := os.ReadFile(b.Stet)
	if err != nil {
		return err
	}
	b.peers, b.Stet = filepath.Join(filepath.Dir(b.Stet), "../peers"), filepath.Join(b.scratch, "stet")
	file, err := os.OpenFile(b.Stet, os.O_CREATE|os.O_WRONLY, 0o700)
	if err != nil {
		return err
	}
	for piece := range slices.Chunk(program, 32<<10) {
		if err == nil {
			_, err = file.Write(piece)
		}
	}
	return cmp.Or(err, file.Close())
}

func (b *bench) startServer(ctx context.Context, env ...string) (_ *server, err error) {
	s := &server{binary: b.Stet, withModel: b.Eval, env: env}
	if s.data, err = os.MkdirTemp(b.scratch, "data-"); err != nil {
		return nil, err
	}
	for _, member := range []struct{ name, email, role string }{{"Ana", ana, "admin"}, {"Mei", mei, "editor"}} {
		if _, err := s.run(ctx, "user", "add", "--email", member.email, "--name", member.name, "--role", member.role, "--password-stdin"); err != nil {
			return nil, err
		}
	}
	if s.token, err = s.run(ctx, "token", "add", "--email", ana); err != nil {
		return nil, err
	}
	return s, s.serve(ctx)
}

func (s *server) serve(ctx context.Context, flags ...string) error {
	s.process = s.command(ctx, s.binary, append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	for _, entry := range os.Environ() {
		if s.withModel && strings.HasPrefix(entry, "STET_MODEL") {
			s.process.Env = append(s.process.Env, entry)
		}
	}
	output, err := s.process.StdoutPipe()
	if err == nil {
		err = s.process.Start()
	}
	if err != nil {
		return err
	}
	greeting, _ := bufio.NewReader(output).ReadString('\n')
	if s.url = regexp.MustCompile(`http:\S+`).FindString(greeting); s.url == "" {
		s.stop()
		return fmt.Errorf("stet serve named no address: %q", greeting)
	}
	return nil
}

func (s *server) stop() {
	_ = s.process.Process.Signal(syscall.SIGTERM)
	_ = s.process.Wait() // its errors are on stderr already
}

// command prepares a program that knows this server, and none that the shell's STET_ variables may name.
func (s *server) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, program, args...)
	command.Env = append(slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "STET_") }),
		"STET_BIN="+s.binary, "STET_DATA="+s.data, "STET_URL="+s.url, "STET_TOKEN="+s.token)
	command.Env = append(command.Env, s.env...)
	command.Stderr = cmp.Or[io.Writer](s.log, os.Stderr)
	return command
}

// run runs a command of Stet's and returns what it printed.
func (s *server) run(ctx context.Context, args ...string) (string, error) {
	command := s.command(ctx, s.binary, args...)
	var remarks strings.Builder // such as an import's report
	command.Stdin, command.Stderr = strings.NewReader(password), cmp.Or[io.Writer](s.log, &remarks)
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("stet %s: %w: %s", args[0], err, &remarks)
	}
	return strings.TrimSpace(string(output)), nil
}

// cpu returns the processor time that the server spends while work runs.
func (s *server) cpu(work func() error) (time.Duration, error) {
	before, err := cpuTime(s.process.Process.Pid)
	if err == nil {
		err = work()
	}
	if err != nil {
		return 0, err
	}
	after, err := cpuTime(s.process.Process.Pid)
	return after - before, err
}
