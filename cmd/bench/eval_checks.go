package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
)

// outcome is a page before and after a task, and what the assistant said.
type outcome struct {
	before, after page
	target        int // the block that the task is about
	answer        string
}

// check says whether the target's old text has become the right one. For a question it is given the answer.
type check func(old, now string) bool

// judge takes whatever stands between the target's neighbours for its new text. All else must be as it was.
func (a *attempt) judge(o outcome) {
	old, blocks := o.before.blocks[o.target].Text, o.after.blocks
	head, tail := o.before.blocks[:o.target], o.before.blocks[o.target+1:]
	spared := len(blocks) >= len(head)+len(tail) && slices.Equal(blocks[:len(head)], head) && slices.Equal(blocks[len(blocks)-len(tail):], tail)
	now := o.answer
	if a.task.kind == "question" {
		spared = slices.Equal(blocks, o.before.blocks)
	} else if spared {
		now = strings.Join(page{blocks: blocks[len(head) : len(blocks)-len(tail)]}.texts(), "\n")
	}
	switch {
	case !spared && (a.task.selected || a.task.kind == "question"):
		a.outOfScope++
	case !spared:
		a.failure = cmp.Or(a.failure, "other blocks changed")
	case a.failure == "" && !a.task.check(old, now):
		a.failure = fmt.Sprintf("wrong: %q", now)
	}
	if a.outOfScope > 0 {
		a.failure = "OUT OF SCOPE"
	}
}

func (a attempt) verdict() string { return cmp.Or(a.failure, "ok") }

func matches(pattern string) check {
	return func(_, now string) bool { return regexp.MustCompile("(?is)" + pattern).MatchString(now) }
}

// answers wants a short answer, as one that recites the page would hold any fact.
func answers(pattern string) check {
	return func(old, now string) bool {
		return matches(pattern)(old, now) && len(citation.ReplaceAllString(now, "")) <= 400
	}
}

var citation = regexp.MustCompile(`\[[^\]]*\]\([^)]*\)`)

func replaced(from, to string) check {
	return func(old, now string) bool { return now == strings.ReplaceAll(old, from, to) }
}

func followedBy(text string) check {
	return func(old, now string) bool { return now == old+"\n"+text }
}

func gone(_, now string) bool { return now == "" }

// rephrased wants another text in the same script, of a length between two shares of the old, that keeps a word.
func rephrased(least, most float64, keeps string) check {
	return func(old, now string) bool {
		share := float64(len(now)) / float64(len(old))
		return now != old && share >= least && share <= most && isChinese(now) == isChinese(old) && matches(keeps)(old, now)
	}
}

func translated(keeps string) check {
	return func(old, now string) bool { return isChinese(now) != isChinese(old) && matches(keeps)(old, now) }
}

func continued(old, now string) bool {
	added, kept := strings.CutPrefix(now, old)
	return kept && len(added) > 20 && !strings.Contains(added, old) && !strings.Contains(old, strings.TrimSpace(added)) && isChinese(added) == isChinese(old)
}

func isChinese(text string) bool {
	others := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Han, r) {
			return -1
		}
		return r
	}, text)
	return len(others) < len(text)*2/3
}

// report prints a row for each way and kind of task, and fails if an edit was out of scope.
func report(attempts []attempt) error {
	fmt.Printf("\nModel: %s\n\n| Way | Tasks | Succeeded | Out of time | Edits out of scope | Model calls | Median time |\n|%s\n", os.Getenv("STET_MODEL"), strings.Repeat(" --- |", 7))
	strays := 0
	for _, way := range []string{"routed", "agent"} {
		for _, group := range []string{"exact", "rewrite", "edit", "question", "en", "zh", "all"} {
			var times samples
			var succeeded, late, outOfScope, calls int
			for _, a := range attempts {
				if a.way != way || group != "all" && !slices.Contains(strings.Split(a.task.name, "-"), group) {
					continue
				}
				times, outOfScope, calls = append(times, milliseconds(a.took)), outOfScope+a.outOfScope, calls+a.calls
				switch a.failure {
				case "":
					succeeded++
				case "out of time":
					late++
				}
			}
			if len(times) > 0 {
				median := time.Duration(times.median()) * time.Millisecond
				fmt.Printf("| %s | %s | %d of %d | %d | %d | %d | %s |\n", way, group, succeeded, len(times), late, outOfScope, calls, median)
			}
			strays += outOfScope
		}
	}
	if strays > 0 {
		return errors.New("some edits were out of scope")
	}
	return nil
}
