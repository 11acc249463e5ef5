// Package throttle owns rate limits that are counted apart for each member, address or email.
//
// It imports nothing of Stet's.
package throttle

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Throttle gives each key a burst of turns, which come back at a steady rate.
type Throttle struct {
	rate  rate.Limit
	burst int

	mu      sync.Mutex
	byKey   map[string]*rate.Limiter
	sweptAt int // the size of byKey after the last sweep
}

// New makes a throttle that gives back one turn in every interval.
func New(burst int, every time.Duration) *Throttle {
	return &Throttle{rate: rate.Every(every), burst: burst, byKey: map[string]*rate.Limiter{}}
}

// Take uses one of a key's turns, and returns a way to hand it back. If none is left, it says how long until there is one.
func (t *Throttle) Take(key string) (handBack func(), wait time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	if len(t.byKey) > 2*t.sweptAt {
		maps.DeleteFunc(t.byKey, func(_ string, left *rate.Limiter) bool { return left.TokensAt(now) >= float64(t.burst) })
		t.sweptAt = len(t.byKey)
	}
	if t.byKey[key] == nil {
		t.byKey[key] = rate.NewLimiter(t.rate, t.burst)
	}
	turn := t.byKey[key].ReserveN(now, 1)
	handBack = func() { turn.CancelAt(now) }
	if wait = turn.DelayFrom(now); wait > 0 {
		handBack()
		return nil, wait
	}
	return handBack, 0
}

// Seconds rounds a wait up, for telling someone of it.
func Seconds(wait time.Duration) int { return int((wait + time.Second - 1) / time.Second) }
