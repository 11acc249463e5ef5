package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
)

const searchedPages = 10_000

func searchPages(ctx context.Context, b *bench, s *server) ([]row, error) {
	for held := 0; held < searchedPages; held += len(b.library) {
		if err := s.importCopy(ctx, b.Pages); err != nil {
			return nil, err
		}
	}
	var reply struct {
		Results []struct {
			Title   string `json:"title"`
			Snippet string `json:"snippet"`
		} `json:"results"`
	}
	queries := b.library.queries()
	if err := s.awaitIndex(ctx); err != nil {
		return nil, err
	}
	taken, err := repeat(len(queries)-1, func(round int) (float64, error) {
		query := queries[round]
		took, err := s.api(ctx, s.token, "/ops", fields{"operation": "search_documents", "query": query}, &reply)
		if err == nil && len(reply.Results) == 0 {
			err = fmt.Errorf("%q finds nothing", query)
		}
		for _, r := range reply.Results {
			shown := strings.ToLower(r.Title + r.Snippet)
			if !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return strings.Contains(shown, word) }) {
				err = fmt.Errorf("%q finds %+v", query, r)
			}
		}
		return milliseconds(took), err
	})
	work, siYuan := "Search 10,000 pages", peer{name: "SiYuan 3.7.3: 26 to 211 ms on 2,000 pages (stated)"}
	return []row{
		{work, "ms", taken, siYuan, target{atMost: 20}},
		{work + ", the slowest queries", "ms", taken, peer{}, target{atMost: 50, share: 0.95}},
	}, err
}

// awaitIndex returns once every page can be found.
func (s *server) awaitIndex(ctx context.Context) error {
	for {
		var reply struct {
			Incomplete bool `json:"incomplete"`
		}
		if err := s.post(ctx, "/ops", fields{"operation": "search_documents", "query": "the"}, &reply); err != nil || !reply.Incomplete {
			return err
		}
	}
}

// queries are cut from the text at random, so a word is asked for as often as it is written:
// one to three words, a word's beginning, and one to four Chinese characters.
func (l library) queries() (queries []string) {
	random := rand.New(rand.NewPCG(1, 3))
	for _, paragraph := range l.paragraphs(400) {
		text := strings.ToLower(paragraph.PlainText())
		runs := strings.FieldsFunc(text, func(r rune) bool { return !unicode.Is(unicode.Han, r) })
		words := slices.DeleteFunc(strings.Fields(text), func(word string) bool { return strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") != "" })
		if len(runs) > 0 {
			run := []rune(runs[random.IntN(len(runs))])
			run = run[random.IntN(len(run)):]
			queries = append(queries, string(run[:min(len(run), 1+random.IntN(4))]))
		} else if len(words) > 0 {
			words = words[random.IntN(len(words)):]
			words = words[:min(len(words), 1+random.IntN(3))]
			if last := &words[len(words)-1]; len(*last) > 2 && random.IntN(2) == 0 {
				*last = (*last)[:2+random.IntN(len(*last)-2)]
			}
			queries = append(queries, strings.Join(words, " "))
		}
	}
	return queries
}
