package workspace

import (
	"time"

	"stet/domain/fault"
	"stet/domain/throttle"
)

// guesses slows the trying of passwords. It counts by email, member or not, so that it tells nothing of who is one.
//
// One address cannot use up an email's turns, as they come back faster than it may take them. Many
// addresses can, so a browser in which the member has signed in before is counted on its own.
type guesses struct{ byPair, byAddress, byEmail *throttle.Throttle }

func newGuesses() guesses {
	return guesses{
		byPair:    throttle.New(10, 30*time.Second),
		byAddress: throttle.New(100, 3*time.Second),
		byEmail:   throttle.New(100, 6*time.Second),
	}
}

// take counts a guess as wrong before it is checked, so that many at once gain nothing. right takes that back.
func (g guesses) take(email string, from Browser) (right func(), err error) {
	type count struct {
		in  *throttle.Throttle
		key string
	}
	counts := []count{{g.byPair, email + " at " + from.Network}, {g.byAddress, from.Network}, {g.byEmail, email}}
	if from.KnownTo == email && from.ID != "" {
		counts = []count{{g.byPair, email + " in " + from.ID}}
	}
	var taken []func()
	right = func() {
		for _, handBack := range taken {
			handBack()
		}
	}
	for _, c := range counts {
		handBack, wait := c.in.Take(digest(c.key))
		if wait > 0 {
			right()
			return nil, fault.New(fault.RateLimited, "there were too many wrong passwords; wait %d seconds", throttle.Seconds(wait))
		}
		taken = append(taken, handBack)
	}
	return right, nil
}
