package workspace

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"stet/domain/fault"
)

const (
	freeGuesses = 10
	guessEvery  = 30 * time.Second
)

// guesses slows the trying of passwords. It counts by email, member or not, so that it tells nothing of who is one.
type guesses struct {
	mu      sync.Mutex
	byEmail map[string]*rate.Limiter
	sweptAt int // the size of byEmail after the last sweep
}

func (g *guesses) take(email string) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.byEmail == nil {
		g.byEmail = map[string]*rate.Limiter{}
	}
	if len(g.byEmail) > 2*g.sweptAt {
		maps.DeleteFunc(g.byEmail, func(_ string, left *rate.Limiter) bool { return left.Tokens() >= freeGuesses })
		g.sweptAt = len(g.byEmail)
	}
	key := digest(email)
	if g.byEmail[key] == nil {
		g.byEmail[key] = rate.NewLimiter(rate.Every(guessEvery), freeGuesses)
	}
	if !g.byEmail[key].Allow() {
		return fault.New(fault.RateLimited, "there were too many wrong passwords for this email; wait %.0f seconds", guessEvery.Seconds())
	}
	return nil
}

func (g *guesses) forget(email string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.byEmail, digest(email))
}
