package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/doc/doctest"
)

// The text that a story brings in.
const (
	replacement = "Zanzibar"
	addition    = "Quokkas review this page."
)

// story is an exact edit of a file in three parts: a replacement, an insert and a delete.
type story struct {
	file
	requests      []string // in English and in Chinese
	first         string   // the text of the first block that it changes
	before, after []string // the texts of all blocks
}

// stories returns one for a small file, a mid-sized one and the longest.
func (l library) stories() (chosen []story, err error) {
	for _, from := range []int{len(l) / 2, len(l) * 19 / 20, len(l) - 1} {
		s, err := firstStory(l[:from+1])
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, s)
	}
	return chosen, nil
}

// firstStory goes from the longest file down.
func firstStory(files []file) (story, error) {
	for _, f := range slices.Backward(files) {
		if s, ok := newStory(f); ok {
			return s, nil
		}
	}
	return story{}, errors.New("the files are too short to edit; each needs three different paragraphs without quotation marks")
}

func blocksOf(page *doc.Node) []*doc.Block {
	return slices.Collect(doc.NewOutline(page.WithIDs(doctest.IDs("b"))).Root.Descendants())
}

func textsOf(page *doc.Node) (texts []string) {
	for _, b := range blocksOf(page) {
		texts = append(texts, b.Text())
	}
	return texts
}

// newStory edits three blocks in the middle of the page that a request can quote without doubt.
func newStory(f file) (story, bool) {
	s := story{file: f, before: textsOf(f.page)}
	whole := strings.Join(s.before, "\n")
	opening := func(text string) string { return strings.TrimSpace(string([]rune(text)[:doc.TextSize(text)/3])) }
	var quotable []int
	for i, b := range blocksOf(f.page) {
		text := b.Text()
		if size := doc.TextSize(text); size >= 24 && size <= 400 && b.First == nil && isText(b.Node().Head()) &&
			!strings.ContainsAny(text, "\"'`“”‘’「」『』\\") && strings.Count(whole, opening(text)) == 1 {
			quotable = append(quotable, i)
		}
	}
	if len(quotable) < 3 {
		return s, false
	}
	at := quotable[(len(quotable)-3)/2:]
	s.first = s.before[at[0]]
	old, anchor, doomed := opening(s.first), s.before[at[1]], s.before[at[2]]
	s.requests = []string{
		fmt.Sprintf(`Replace "%s" with "%s"; insert "%s" after "%s"; delete "%s"`, old, replacement, addition, anchor, doomed),
		fmt.Sprintf("把「%s」替换为「%s」；在「%s」后插入「%s」；删除「%s」。", old, replacement, anchor, addition, doomed),
	}
	s.after = slices.Insert(slices.Delete(slices.Clone(s.before), at[2], at[2]+1), at[1]+1, addition)
	s.after[at[0]] = strings.Replace(s.first, old, replacement, 1)
	return s, true
}
