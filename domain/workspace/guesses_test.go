package workspace

import (
	"fmt"
	"testing"
)

// wrong guesses until it is refused, and counts the guesses that were let through.
func wrong(g guesses, guess func(n int) (email string, from Browser)) (n int) {
	for ; n < 1000; n++ {
		if _, err := g.take(guess(n)); err != nil {
			break
		}
	}
	return n
}

func TestGuessesAreLimitedWithoutLockingTheMemberOut(t *testing.T) {
	const ana = "ana@example.org"
	lets := func(g guesses, from Browser) bool {
		_, err := g.take(ana, from)
		return err == nil
	}
	// A turn may come back while the test runs.
	about := func(what string, got, limit int) {
		if got < limit || got > limit+3 {
			t.Errorf("%s got %d guesses, want %d", what, got, limit)
		}
	}

	g := newGuesses()
	about("one address at one email", wrong(g, func(int) (string, Browser) { return ana, Browser{Network: "a"} }), 10)
	for range 1000 {
		lets(g, Browser{Network: "a"})
	}
	if !lets(g, Browser{Network: "home"}) {
		t.Error("refused guesses used up the turns of another address")
	}

	g = newGuesses()
	about("one address at many emails", wrong(g, func(n int) (string, Browser) { return fmt.Sprint(n), Browser{Network: "a"} }), 100)

	g = newGuesses()
	about("many addresses at one email", wrong(g, func(n int) (string, Browser) { return ana, Browser{Network: fmt.Sprint(n)} }), 100)
	if lets(g, Browser{Network: "home", KnownTo: "eve@example.org", ID: "1"}) {
		t.Error("another member's browser got round the limit")
	}
	about("her own browser", wrong(g, func(int) (string, Browser) { return ana, Browser{Network: "0", KnownTo: ana, ID: "2"} }), 10)

	g = newGuesses()
	for range 1000 {
		right, err := g.take(ana, Browser{Network: "office"})
		if err != nil {
			t.Fatalf("right passwords were counted: %v", err)
		}
		right()
	}
}
