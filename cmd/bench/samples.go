package main

import (
	"math"
	"slices"
	"time"
)

// samples are repeated measurements of one thing.
type samples []float64

// quantile returns the least sample that this share of them does not exceed.
func (s samples) quantile(share float64) float64 {
	rank := int(math.Ceil(share * float64(len(s))))
	return slices.Sorted(slices.Values(s))[max(rank, 1)-1]
}

func (s samples) median() float64 { return s.quantile(0.5) }

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// repeat takes count samples, after one that only warms up.
func repeat(count int, sample func(round int) (float64, error)) (samples, error) {
	taken := make(samples, count+1)
	for round := range taken {
		var err error
		if taken[round], err = sample(round); err != nil {
			return nil, err
		}
	}
	return taken[1:], nil
}
