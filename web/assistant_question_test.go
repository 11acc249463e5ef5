package web

import (
	"bufio"
	"io"
	"net/http"
	"strings"
	"testing"

	"stet/domain/llm/llmtest"
	"stet/domain/workspace"
)

func TestAQuestionIsAnsweredWithCheckedCitations(t *testing.T) {
	s, model := newSiteWithModel(t)
	page := s.Page("Nothing here.")
	prices := s.Ana.Op("create", "", P{"title": "Prices", "content": "## Entry\n\nTickets cost ten euros. 门票十欧元。"}).OK().DocumentID
	link := "[Prices › Entry](/d/" + prices + "#" + s.BlockID(prices, "Tickets cost ten euros. 门票十欧元。") + ")"
	viewer := s.Member("Vic", workspace.Viewer)
	for _, question := range []string{"How much do the tickets cost on Sundays?", "周末的门票多少钱？"} {
		model.Script(llmtest.Reply{Text: "Ten [2][77], says [a page](/d/nope#x) of `a[1]`.", Chunk: 2})
		a := s.Ask(viewer, page, question, P{"mode": "auto"})
		want(t, question, a.said(), "Ten "+link+", says a page of `a[1]`.")
		viewer.Get("/api/v1/runs/" + a.runID).WantText(`"intent":"question","route":"model"`)
	}
	wantIn(t, lastSent(model), "on Sundays", "[3] Nothing here.")
	want(t, "tools", len(model.Requests()[0].Tools), 0)
	model.Script(llmtest.Say("Ten."))
	s.Ask(s.Ana, "", "Are tickets refunded for order "+strings.Repeat("9f", 150)+"?", nil)
	wantIn(t, lastSent(model), "Tickets cost ten euros")
	wantIn(t, s.Ask(s.Ana, page, "Send an email to Mei", nil).said(), "I work on this workspace")
}

func TestAModelsWordsArriveWhileItIsStillAnswering(t *testing.T) {
	s, model := newSiteWithModel(t)
	rest := make(chan struct{})
	model.Script(llmtest.Reply{Text: "First.", Hold: rest})
	request := must(http.NewRequestWithContext(t.Context(), http.MethodPost, s.URL+"/api/v1/runs",
		strings.NewReader(`{"threadId": "t", "runId": "r", "messages": [{"id": "m", "role": "user", "content": "Why?"}]}`)))
	request.Header = s.Ana.header
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	want(t, "buffering", response.Header.Get("X-Accel-Buffering"), "no")
	stream := bufio.NewReader(response.Body)
	for line := ""; !strings.Contains(line, `"delta":"First."`); {
		line = must(stream.ReadString('\n'))
	}
	close(rest)
	wantIn(t, string(must(io.ReadAll(stream))), "RUN_FINISHED")
}
