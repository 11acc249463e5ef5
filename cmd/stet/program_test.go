package main

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

const asProgram = "RUN_AS_STET"

// TestMain lets a test start its own binary as the program.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) == "" {
		os.Exit(m.Run())
	}
	main()
}

// program runs in an empty folder, so its data folder is the default one there.
type program struct {
	t          *testing.T
	dir        string
	url, token string
	server     *exec.Cmd
	log        *bufio.Reader
}

func newProgram(t *testing.T) *program { return &program{t: t, dir: t.TempDir()} }

func (p *program) command(args ...string) *exec.Cmd {
	binary, _ := os.Executable()
	command := exec.CommandContext(p.t.Context(), binary, args...)
	command.Dir, command.Stdin, command.Env = p.dir, strings.NewReader("correct horse"), []string{asProgram + "=1", "GORACE=atexit_sleep_ms=0"}
	for _, entry := range os.Environ() {
		if strings.HasPrefix(entry, "AWS_") { // for STET_TEST_BUCKET
			command.Env = append(command.Env, entry)
		}
	}
	return command
}

// want runs a command, and checks whether it succeeds and that it says the words.
func (p *program) want(succeeds bool, words string, args ...string) string {
	p.t.Helper()
	output, err := p.command(args...).CombinedOutput()
	if (err == nil) != succeeds || !bytes.Contains(output, []byte(words)) {
		p.t.Fatalf("stet %v: %v, want %q in\n%s", args, err, words, output)
	}
	return strings.TrimSpace(string(output))
}

func (p *program) addAna() {
	p.want(true, "Added", "user", "add", "--email", "ana@example.org", "--name", "Ana", "--role", "admin", "--password-stdin")
	p.token = p.want(true, "", "token", "add", "--email", "ana@example.org")
}

var anAddress = regexp.MustCompile(`http://[\w.:/]+`)

func (p *program) serve(flags ...string) {
	p.t.Helper()
	server := p.command(append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	output, _ := server.StdoutPipe()
	log, _ := server.StderrPipe()
	if err := server.Start(); err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { _ = server.Wait() }) // the test's context has killed it
	greeting, _ := bufio.NewReader(output).ReadString('\n')
	if p.server, p.log, p.url = server, bufio.NewReader(log), anAddress.FindString(greeting); p.url == "" {
		p.t.Fatalf("stet serve failed: %s", p.stop())
	}
}

// stop returns what is left of the log.
func (p *program) stop() string {
	p.t.Helper()
	_ = p.server.Process.Signal(syscall.SIGTERM)
	return p.wait()
}

func (p *program) wait() string {
	p.t.Helper()
	log, _ := io.ReadAll(p.log)
	if err := p.server.Wait(); err != nil {
		p.t.Errorf("the server ended with %v:\n%s", err, log)
	}
	return string(log)
}

// fetch posts body, or gets if it is empty.
func (p *program) fetch(url, body string) (http.Header, string) {
	p.t.Helper()
	request, _ := http.NewRequestWithContext(p.t.Context(), http.MethodGet, url, strings.NewReader(body))
	if request.Header.Set("Authorization", "Bearer "+p.token); body != "" {
		request.Method = http.MethodPost
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		p.t.Fatal(err)
	}
	defer response.Body.Close()
	content, _ := io.ReadAll(response.Body)
	return response.Header, string(content)
}

// made posts to the API and returns one field of the reply.
func (p *program) made(path, body, field string) string {
	p.t.Helper()
	_, reply := p.fetch(p.url+"/api/v1"+path, body)
	found := regexp.MustCompile(`"` + field + `":"(.*?)"`).FindStringSubmatch(reply)
	if found == nil {
		p.t.Fatalf("%s answered %s", path, reply)
	}
	return found[1]
}

func (p *program) addPage() string {
	return p.made("/ops", `{"operation":"create","title":"Contracts","content":"Signed."}`, "document_id")
}
