package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"stet/domain/live"
	"stet/domain/store"
	"stet/domain/workspace"
)

func TestSocketRefusesBadFrames(t *testing.T) {
	s := newSite(t)
	page := s.Page("One")
	ana := s.Browser("Ana").Socket(page, "a", 1)
	steps := func(steps string) string { return `{"type":"steps","seq":1,"version":1,"steps":` + steps + `}` }
	put := func(node string) string {
		return steps(`[{"stepType":"replace","from":1,"to":1,"slice":{"content":[` + node + `]}}]`)
	}
	for _, bad := range []struct{ frame, code, cause string }{
		{`{"type":`, "invalid_request", "not valid"},
		{`{"type":"shout"}`, "invalid_request", "type steps"},
		{`{"type":"cursor","version":1}`, "invalid_request", "anchor and head"},
		{`{"type":"steps","version":1,"steps":[]}`, "invalid_request", "seq"},
		{`{"type":"steps","first":3,"seq":2,"version":1,"steps":[]}`, "invalid_request", "first"},
		{`{"type":"steps","seq":1,"version":9,"steps":[]}`, "stale_version", "no version 9"},
		{steps(`[{"stepType":"teleport"}]`), "invalid_request", "teleport"},
		{steps(`[{"stepType":"replace","from":1,"to":2},{"stepType":"replace","from":1,"to":99}]`), "invalid_request", "step 2"},
		{steps(`[{"stepType":"replace","from":3,"to":1}]`), "invalid_request", "backwards"},
		{steps(`[{"stepType":"attr","pos":0,"attr":"priority","value":"urgent"}]`), "invalid_request", "priority"},
		{put(`{"type":"marquee"}`), "invalid_request", "marquee"},
		{put(`{"type":"divider"}`), "invalid_request", "divider"},
		{put(`{"type":"text","text":"\ud83d"}`), "invalid_request", "not valid"},
	} {
		ana.SendText(bad.frame)
		if f := ana.Next("refused", "commit", "ack"); f.Error.Code != bad.code || !strings.Contains(f.Error.Message, bad.cause) {
			t.Errorf("%s: got %+v, want %s that mentions %q", bad.frame, f, bad.code, bad.cause)
		}
	}
	want(t, "the next good batch's version", ana.Edit(1, 1, typing(4, "!")).Version, 2)

	go func() { _ = ana.Write(t.Context(), websocket.MessageText, make([]byte, live.MaxMessage+1)) }()
	if reason := ana.WantClose(4413); !strings.Contains(reason, "8 MiB") {
		t.Errorf("the limit is not named in %q", reason)
	}
	s.WantPage(page, "One!")
}

func TestSocketAdmitsOnlyWhoMay(t *testing.T) {
	s := newSite(t)
	page := s.Page("One")
	s.Member("Vic", workspace.Viewer)
	ana, laptop := s.Browser("Ana"), s.Browser("Ana")
	s.Stranger().dial(page, "client=a&version=1").WantClose(4401)
	ana.dial(page, "client=a&version=1&member=another").WantClose(4401)
	ana.dial("missing", "client=a&version=1").WantClose(4404)
	ana.dial(page, "client=a:b&version=1").WantClose(4400)
	ahead := ana.dial(page, "client=a&version=7").Next("refused", "ready")
	want(t, "a version that is not there", []any{ahead.Error.Code, ahead.Seq}, []any{"stale_version", 0})

	vic := s.Browser("Vic").Socket(page, "v", 1)
	want(t, "a viewer's steps", vic.Edit(1, 1, typing(1, "No")).Error.Code, "forbidden")

	ending, staying := ana.Socket(page, "a", 1), laptop.Socket(page, "b", 1)
	ana.Form("/logout")
	ending.WantClose(4401)
	staying.Edit(1, 1, typing(4, "!"))
	want(t, "what the viewer sees", vic.Next("commit").Version, 2)
	s.WantPage(page, "One!")
}

func TestSocketTakesEachEditOnce(t *testing.T) {
	s := newSite(t)
	page, browser := s.Page("One"), s.Browser("Ana")
	tab, twin := browser.Socket(page, "a", 1), browser.Socket(page, "a", 1)
	batch := P{"type": "steps", "first": 1, "seq": 3, "version": 1, "steps": []P{typing(4, " two")}}
	tab.Send(batch)
	twin.Send(batch)
	want(t, "the commit", []int{tab.Next("commit").Seq, twin.Next("commit").Seq}, []int{3, 3})

	s.Restart()
	tab = browser.Socket(page, "a", 2)
	want(t, "a repeat on the old version", tab.Edit(3, 1, typing(4, " two")).Type, "ack")
	want(t, "a repeat on the new version", tab.Edit(3, 2, typing(8, " two")).Type, "ack")
	tab.Send(P{"type": "steps", "first": 3, "seq": 5, "version": 2, "steps": []P{typing(8, " two three")}})
	want(t, "a batch that overlaps", tab.Next("ack", "commit").Type, "ack")
	want(t, "the rest of it", tab.Edit(5, 2, typing(8, " three")).Version, 3)
	s.WantPage(page, "One two three")
}

func TestSocketHandsBackABatchThatWouldLoseText(t *testing.T) {
	s := newSite(t)
	page, browser := s.Page("One\n\nTwo\n\nThree"), s.Browser("Ana")
	quick, slow := browser.Socket(page, "quick", 1), browser.Socket(page, "slow", 1)
	quick.Edit(1, 1, deleting(5, 10), typing(2, "+"))
	want(t, "typing in a block that is gone", slow.Edit(2, 1, typing(15, "!"), typing(7, "?")).Type, "ack")
	want(t, "deleting around unseen text", slow.Edit(2, 1, deleting(0, 5)).Type, "ack")
	want(t, "deleting what was seen", slow.Edit(2, 1, deleting(11, 13)).Type, "commit")
	s.WantPage(page, "O+ne\n\nree")
}

func TestSocketRepairsIDsInACommitOfItsOwn(t *testing.T) {
	s := newSite(t)
	page := s.Page("One")
	id, ana := s.BlockID(page, "One"), s.Browser("Ana").Socket(page, "a", 1)
	block := func(id any, text string) P {
		return P{"type": "paragraph", "attrs": P{"id": id}, "content": []P{{"type": "text", "text": text}}}
	}
	own := ana.Edit(1, 1, P{"stepType": "replace", "from": 5, "to": 5, "slice": P{"content": []P{block(id, "Twin"), block(nil, "Bare")}}})
	repair := ana.Next("commit")
	want(t, "steps in each", []int{len(own.Steps), len(repair.Steps)}, []int{1, 2})
	want(t, "the repair", []any{repair.Version, repair.Client, repair.Steps[0].Attr}, []any{3, "", "id"})
	want(t, "its origin", must(s.handlers.Live.Head(t.Context(), page)).Origin, live.System)
	ids := map[string]bool{"": true, s.BlockID(page, "Twin"): true, s.BlockID(page, "Bare"): true, id: true}
	want(t, "distinct ids, and the first block's", []any{len(ids), s.BlockID(page, "One")}, []any{4, id})
}

func TestSocketCatchesUpAndRebasesFromTheLog(t *testing.T) {
	s := newSite(t)
	page, browser := s.Page("One\n\nTwo"), s.Browser("Ana")
	const commits = 200
	busy, words := browser.Socket(page, "busy", 1), strings.Repeat("x", 400)
	for seq := 1; seq <= commits; seq++ {
		busy.Edit(seq, seq, typing(1, words))
	}
	s.Restart()
	if snapshots := must(store.One(t.Context(), s.db, nil, store.Column[int], `SELECT COUNT(*) FROM snapshots`)); snapshots < 3 {
		t.Fatalf("the log spans only %d snapshots", snapshots)
	}
	late := browser.Socket(page, "late", 1)
	want(t, "missed commits", len(late.Missed), commits)
	for i, commit := range late.Missed {
		want(t, "version", commit.Version, i+2)
	}
	want(t, "one step's place", late.Edit(1, 1, typing(9, "!")).Steps[0].From, 9+commits*len(words))
	var many []P
	for i := range 500 {
		many = append(many, typing(6+len(words)+i, "y"))
	}
	want(t, "steps of a large batch", len(late.Edit(2, 2, many...).Steps), len(many))
	s.Restart()
	s.WantPage(page, strings.Repeat(words, commits)+"One\n\n"+strings.Repeat("y", len(many))+"Two!")
}

func TestSocketThatStallsHoldsUpNobody(t *testing.T) {
	s := newSite(t)
	page, browser := s.Page("One"), s.Browser("Ana")
	stalled, ana := browser.Socket(page, "stalled", 1), browser.Socket(page, "a", 1)
	// Together these are more than the system buffers for a socket.
	words := strings.Repeat("x", 500_000)
	for seq := 1; seq <= 24; seq++ {
		want(t, "answer", ana.Edit(seq, seq, typing(1, words), deleting(1, 1+len(words))).Type, "commit")
	}
	for version := 2; version <= ana.Version; version++ {
		want(t, "version, once it reads again", stalled.Next("commit").Version, version)
	}
}

func TestSocketBoundsTheEffortOfABatch(t *testing.T) {
	s := newSite(t)
	long, keys := strings.Repeat("x", 1<<20), slices.Repeat([]P{typing(1, "y")}, 1000)
	page := s.Page("One")
	ana := s.Browser("Ana").Socket(page, "a", 1)
	want(t, "keys in a block that the batch brings", ana.Edit(1, 1, append([]P{typing(1, long)}, keys...)...).Error.Code, "too_large")
	ana.Edit(1, 1, typing(2, long))
	want(t, "keys in a long block", ana.Edit(2, 2, keys...).Error.Code, "too_large")
	want(t, "keys in a block that has grown since", ana.Edit(2, 1, keys...).Type, "ack")
	s.WantPage(page, "O"+long+"ne")

	for seq := 2; seq <= 9; seq++ {
		want(t, "fewer at once", ana.Edit(seq, seq, keys[:250]...).Type, "commit")
	}
	// Their log is far smaller than the page, but replaying it would be slow.
	want(t, "snapshots", must(store.One(t.Context(), s.db, nil, store.Column[int], `SELECT COUNT(*) FROM snapshots WHERE version > 2`)), 1)
}

func TestSocketThatFallsFarBehindIsDroppedAndCatchesUp(t *testing.T) {
	s := newSite(t)
	page, browser := s.Page("One"), s.Browser("Ana")
	who := s.Ana.Caller()
	stalled := must(s.handlers.Live.Join(t.Context(), who, page, "stalled", live.Copy{Version: 1}))
	defer stalled.Leave()
	ana, words := browser.Socket(page, "a", 1), strings.Repeat("x", 7<<20)
	for seq := 1; seq <= 5; seq++ {
		ana.Edit(seq, seq, typing(1, words), deleting(1, 1+len(words)))
	}
	for range stalled.Frames(t.Context()) {
		t.Fatal("35 MiB were kept for it")
	}
	want(t, "commits from the log", len(browser.Socket(page, "stalled", 5).Missed), 1)
}

func TestSocketAcknowledgesNothingThatWasNotStored(t *testing.T) {
	s := newSite(t)
	page, browser := s.Page("One"), s.Browser("Ana")
	ana, other := browser.Socket(page, "a", 1), browser.Socket(page, "b", 1)
	s.SQL(`CREATE TABLE broken (n INTEGER NOT NULL)`)
	s.Trigger("breaking", "BEFORE INSERT ON commits", `INSERT INTO broken SELECT n FROM (SELECT CAST(NULL AS INTEGER) AS n) t WHERE NOT EXISTS (SELECT 1 FROM broken)`)
	ana.Send(P{"type": "steps", "seq": 1, "version": 1, "steps": []P{typing(4, " lost")}})
	ana.WantClose(-1)
	s.WantPage(page, "One")

	s.SQL(`INSERT INTO broken VALUES (1)`)
	browser.Socket(page, "a", 1).Edit(1, 1, typing(4, " again"))
	want(t, "the first version that others hear of", other.Next("commit").Version, 2)
	s.WantPage(page, "One again")
}

func TestSocketTellsWhoIsThere(t *testing.T) {
	s := newSite(t)
	page := s.Page("One")
	s.Member("Mei", workspace.Editor)
	mei := s.Browser("Mei").Socket(page, "m", 1)
	people := func() string {
		return each(mei.Next("presence").People, func(p struct{ Client, Name, Agent string }) string { return fmt.Sprint(p.Name, "/", p.Agent) })
	}
	want(t, "alone", people(), "Mei/")
	ana := s.Browser("Ana").Socket(page, "a", 1)
	want(t, "joined", people(), "Mei/ Ana/")
	ana.Send(P{"type": "cursor", "version": 1, "anchor": 0, "head": 2, "client": "forged"})
	cursor := mei.Next("cursor")
	want(t, "cursor", []any{strings.HasSuffix(cursor.Client, ":a"), cursor.Anchor, cursor.Head}, []any{true, 0, 2})
	_ = ana.CloseNow()
	want(t, "left", people(), "Mei/")

	s.Agent.Op("create_block", page, P{"content": "Two", "more": true}).OK()
	want(t, "an agent at work", people(), "Mei/ Ana/Bot")
	s.handlers.Live.ShowAgent(page, s.Agent.Caller(), 0)
	want(t, "its time is up", people(), "Mei/")
}
