package main

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

func TestHelpAndVersion(t *testing.T) {
	t.Parallel()
	p := newProgram(t)
	p.want(true, "run 'stet serve'")
	p.want(true, "$STET_KEEP_BACKUPS", "serve", "--help")
	p.want(true, `--addr="127.0.0.1:8080"`, "serve", "--help")
	p.want(true, "stet ", "--version")
	p.want(false, `did you mean "backup"`, "bakup")
	p.want(false, "holds no database", "token", "add", "--email", "ana@example.org")
	p.want(false, "--database or STET_DATABASE is empty", "verify", "--database", "")
	p.want(false, "--run-time must be above 0", "serve", "--run-time", "0s")
	unset := p.command("serve", "--data", os.DevNull)
	unset.Env = append(unset.Env, "STET_ADDR=")
	if said, _ := unset.CombinedOutput(); !strings.Contains(string(said), "--addr or STET_ADDR is empty") {
		t.Errorf("with an empty address: %s", said)
	}

	p.addAna()
	p.want(false, "--allow needs --agent", "token", "add", "--email", "ana@example.org", "--allow", "all")
	p.want(true, "stet_", "token", "add", "--email", "ana@example.org", "--agent", "bot", "--allow", "query,create,complete_shadow")
	p.want(true, " create\n", "token", "list", "--email", "ana@example.org")
}

func TestOneServerAFolderAndItDrains(t *testing.T) {
	t.Parallel()
	p := newProgram(t)
	p.addAna()
	p.serve()
	p.want(false, "another Stet is using it", "serve", "--addr", "127.0.0.1:0")

	host := strings.TrimPrefix(p.url, "http://")
	line, err := net.Dial("tcp", host)
	if err != nil {
		t.Fatal(err)
	}
	defer line.Close()
	fmt.Fprintf(line, "POST /api/v1/documents/%s/files?name=a.txt HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Length: 4\r\nExpect: 100-continue\r\n\r\n",
		p.addPage(), host, p.token)
	replies := bufio.NewReader(line)
	wantReply := func(status int) {
		t.Helper()
		reply, err := http.ReadResponse(replies, nil)
		if err != nil || reply.StatusCode != status {
			t.Fatalf("got %v, %v, want %d", reply, err, status)
		}
		_ = reply.Body.Close()
	}
	wantReply(http.StatusContinue)
	_ = p.server.Process.Signal(syscall.SIGTERM)
	eventually(t, "it stopped listening", func() bool {
		other, err := net.Dial("tcp", host)
		return err != nil || other.Close() != nil
	})
	fmt.Fprint(line, "late")
	wantReply(http.StatusCreated)
	p.wait()
	p.want(true, "1 attachment", "verify")
}

func TestLogsMetricsAndTheDailyBackup(t *testing.T) {
	t.Parallel()
	p := newProgram(t)
	p.addAna()
	p.serve("--log-format", "json", "--log-requests", "--metrics-addr", "127.0.0.1:0")
	first, _ := p.log.ReadString('\n')
	page := p.addPage()
	header, _ := p.fetch(p.url+"/setup/hunter2?code=hunter2", "")
	if _, public := p.fetch(p.url+"/metrics", ""); strings.Contains(public, "stet_") {
		t.Error("the metrics are public")
	}
	var metrics string
	eventually(t, "there was a daily backup", func() bool {
		_, metrics = p.fetch(anAddress.FindString(first), "")
		return !strings.Contains(metrics, "\nstet_last_backup_timestamp_seconds 0")
	})
	for _, line := range []string{`stet_requests_total{route="/api/v1/ops",status="200"} 1`, "stet_sockets 0", "stet_last_backup_timestamp_seconds 1.", "go_goroutines"} {
		if !strings.Contains(metrics, "\n"+line) {
			t.Errorf("the metrics lack %s", line)
		}
	}
	log := p.stop()
	if want := fmt.Sprintf(`"request":%q,"method":"GET","route":"/setup/:key"`, header.Get("X-Request-Id")); !strings.Contains(log, want) {
		t.Errorf("the log lacks %s:\n%s", want, log)
	}
	for _, private := range []string{"hunter2", p.token, page} {
		if strings.Contains(log+metrics, private) {
			t.Errorf("%s was given away", private)
		}
	}
}
