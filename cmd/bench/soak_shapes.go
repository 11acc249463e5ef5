package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// shape is a page of n parts, and what an agent would make of it.
type shape struct {
	name  string
	small int
	pages func(n int) (before, after string)
}

func numbered(n int, format string) []string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return parts
}

// shuffled is a page of numbered parts, and the same in another order.
func shuffled(head, format string) func(int) (string, string) {
	return func(n int) (string, string) {
		parts := numbered(n, format)
		before := strings.Join(parts, "")
		rand.New(rand.NewPCG(1, 5)).Shuffle(n, func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		return head + before, head + strings.Join(parts, "")
	}
}

func changed(before, after string) func(int) (string, string) {
	return func(n int) (string, string) {
		return strings.Join(numbered(n, before), ""), strings.Join(numbered(n, after), "")
	}
}

func repeated(before, after string) func(int) (string, string) {
	return func(n int) (string, string) { return strings.Repeat(before, n), strings.Repeat(after, n) }
}

var shapes = []shape{
	{"shuffled-blocks", 1000, shuffled("", "Block %d\n\n")},
	{"shuffled-rows", 1000, shuffled("|a|\n|-|\n", "|%d|\n")},
	{"shuffled-words", 10_000, shuffled("", "w%d ")},
	{"shuffled-code", 2000, shuffled("```\n", "line(%d)\n")},
	{"rewritten-blocks", 500, changed("Old %d\n\n", "# New %dx\n\n")},
	{"equal-blocks", 500, repeated("Same\n\nSame\n\n", "Same\n\nOther\n\n")},
	{"inserted-blocks", 1000, changed("Old %d\n\n", "Old %[1]d\n\n- new %[1]d\n\n")},
	{"deleted-blocks", 1000, changed("- old %[1]d\n\n# Kept %[1]d\n\n", "# Kept %d\n\n")},
	{"indented-items", 1000, changed("- a%[1]d\n- b%[1]d\n", "- a%[1]d\n  - b%[1]d\n")},
	{"adopted-items", 1000, func(n int) (string, string) {
		return strings.Join(numbered(n, "- a%d\n"), ""), "- parent\n" + strings.Join(numbered(n, "  - a%d\n"), "")
	}},
	{"every-other-word", 10_000, changed("a%[1]d b%[1]d ", "a%[1]d c%[1]d ")},
	{"two-words", 10_000, repeated("a b a ", "b b a ")},
	{"chinese", 10_000, repeated("发布计划", "计划发了")},
	{"one-word", 20_000, repeated("abc", "abd")},
	{"marks", 2000, changed("**a%[1]d** b%[1]d ", "a%[1]d *b%[1]d* ")},
	{"links", 2000, changed("[a](/a%d) ", "[a](/b%d) ")},
	{"footnotes", 500, changed("a[^%[1]d]\n\n[^%[1]d]: b\n\n", "c[^%[1]d]\n\n[^%[1]d]: d\n\n")},
	{"equal-headings", 1000, repeated("# Same\n", "## Same\n")},
	{"wide-table", 2000, func(n int) (string, string) {
		head := strings.Repeat("|a", n) + "\n" + strings.Repeat("|-", n) + "\n"
		return head + strings.Repeat("|b", n), head + strings.Repeat("|c", n)
	}},
	{"long-table", 1000, func(n int) (string, string) {
		before, after := changed("|Old %d|\n", "|New %d|\n")(n)
		return "|a|\n|-|\n" + before, "|a|\n|-|\n" + after
	}},
	{"deep-blank-lines", 50_000, func(n int) (string, string) {
		before := strings.Repeat("- ", 90) + "a" + strings.Repeat("\n", n)
		return before, before + "b"
	}},
	{"deep-items", 500, func(n int) (string, string) {
		head, indent := strings.Repeat("- ", 45)+"a\n", strings.Repeat("  ", 45)
		return head + strings.Join(numbered(n, indent+"- a%d\n"), ""), head + strings.Join(numbered(n, indent+"- b%d\n"), "")
	}},
}
