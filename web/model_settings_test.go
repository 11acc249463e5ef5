package web

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stet/domain/fault"
	"stet/domain/llm"
	"stet/domain/llm/llmtest"
	"stet/domain/workspace"
)

const modelPath = "/settings/model"

var confirms = llmtest.Use("confirm", P{"word": "ready"})

func wantShown(t *testing.T, r *reply, status int, words string) {
	t.Helper()
	if r.Code != status || !strings.Contains(r.Body, words) || strings.Contains(r.Body, llmtest.Key) {
		t.Errorf("want %d with %q and no key, got %d: %s", status, words, r.Code, r.Body)
	}
}

func (s *site) currentModel() (*llm.Model, error) {
	var id string
	rows := must(s.db.Query(s.t.Context(), `SELECT id FROM workspaces`))
	defer rows.Close()
	if !rows.Next() || rows.Scan(&id) != nil {
		s.t.Fatal(rows.Err())
	}
	return s.handlers.Models.Current(s.t.Context(), id)
}

func TestAStoredKeyIsHiddenAndStaysWithItsAddress(t *testing.T) {
	s := newSite(t)
	first, second := llmtest.New(t, confirms, llmtest.Say("Hi")), llmtest.New(t, confirms, confirms)
	ana := s.Browser("Ana")
	enter := func(path string, at *llmtest.Server, key string) *reply {
		return ana.Form(modelPath+path, "provider", "compatible", "url", at.URL, "model", "small", "key", key)
	}
	wantShown(t, ana.Get(modelPath), 200, "No model is connected")
	wantShown(t, enter("", first, llmtest.Key), 200, "A key is set")
	wantShown(t, enter("", first, ""), 200, "A key is set")
	if len(first.Requests()) > 0 {
		t.Error("saving called the model")
	}
	wantShown(t, enter("/trial", first, ""), 200, "The connection works")
	wantShown(t, enter("/trial", second, ""), 200, "The connection works")

	s.Restart()
	must(must(s.currentModel()).Stream(t.Context(), llm.Request{}, nil))
	for _, name := range must(filepath.Glob(filepath.Join(s.place.Dir, "*"))) {
		if data, _ := os.ReadFile(name); bytes.Contains(data, []byte(llmtest.Key)) {
			t.Errorf("%s holds the key", name)
		}
	}
	if s.config.Secret = "another"; s.db.Shared() {
		s.SQL(`DELETE FROM agreements WHERE name = 'secret'`)
	}
	s.Restart()
	if _, err := s.currentModel(); !fault.Is(err, fault.NoModel) || !strings.Contains(err.Error(), "enter it again") {
		t.Errorf("under another secret: %v", err)
	}

	ana = s.Browser("Ana")
	wantShown(t, enter("", second, ""), 200, "No key is set")
	wantShown(t, enter("/trial", second, ""), 200, "The connection works")
	for server, want := range map[*llmtest.Server]string{first: "Bearer " + llmtest.Key, second: ""} {
		for _, request := range server.Requests() {
			if got := request.Header.Get("Authorization"); got != want {
				t.Errorf("sent %q, want %q", got, want)
			}
		}
	}
	wantShown(t, ana.Form(modelPath+"/disconnect"), 200, "No model is connected")
	wantShown(t, ana.Get("/audit"), 200, `data-operation="disconnect_model"`)
}

func TestTheTrialSaysWhatIsWrong(t *testing.T) {
	s := newSite(t)
	ana := s.Browser("Ana")
	for words, answer := range map[string]llmtest.Reply{
		"refused the key":       {Status: 401, Body: `{"error":"bad key ` + llmtest.Key + `"}`},
		"has no model named":    {Status: 404, Body: `{"error":"model not found"}`},
		"streaming API":         {Status: 200, Body: "{}"},
		"did not call the tool": llmtest.Say("ready"),
		"need tool calling":     {Text: "ready ready", Finish: "length"},
	} {
		wantShown(t, ana.Form(modelPath+"/trial", "url", llmtest.New(t, answer).URL, "model", "small", "key", llmtest.Key), 200, words)
	}
	wantShown(t, ana.Form(modelPath, "url", "ftp://localhost", "model", "small"), 400, "http or https")
	if _, err := s.currentModel(); !fault.Is(err, fault.NoModel) {
		t.Errorf("a model was saved: %v", err)
	}
}

func TestOnlyAdminsChooseTheModelAndFlagsWin(t *testing.T) {
	s := newSite(t)
	flagged, other := llmtest.New(t, confirms), llmtest.New(t)
	entered := []string{"url", other.URL, "model", "small"}
	s.Member("Mei", workspace.Editor)
	mei := s.Browser("Mei")
	wantShown(t, mei.Get(modelPath), http.StatusForbidden, "an admin can see or change")
	for _, path := range []string{"", "/trial", "/disconnect"} {
		wantShown(t, mei.Form(modelPath+path, entered...), http.StatusForbidden, "an admin can see or change")
		if r := s.Agent.Form(modelPath+path, entered...); r.Code == http.StatusOK {
			t.Errorf("an agent may post to %s", path)
		}
	}
	wantShown(t, s.Browser("Ana").Form(modelPath, entered...), 200, "Saved.")

	s.config.Model = flagged.Config()
	s.Restart()
	ana := s.Browser("Ana")
	wantShown(t, ana.Get(modelPath), 200, "win over Settings")
	wantShown(t, ana.Form(modelPath, entered...), 400, "win over Settings")
	wantShown(t, ana.Form(modelPath+"/trial", entered...), 200, "scripted answered")
	if name := must(s.currentModel()).Name(); name != "scripted" {
		t.Errorf("the model is %s", name)
	}
}
