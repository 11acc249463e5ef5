package markdown_test

import (
	"fmt"
	"strings"
	"testing"

	"stet/domain/fault"
	"stet/domain/markdown"
)

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		name, source string
		code         fault.Code
		cause        string
	}{
		{"bytes that are not UTF-8", "one\r\ntwo\r\ncaf\xe9\r\n", fault.InvalidRequest, "line 3"},
		{"a source past the limit", strings.Repeat("a", markdown.MaxSource+1), fault.TooLarge, "8 MiB"},
		{"quotes in quotes", strings.Repeat(">", 1<<20), fault.TooLarge, "nested"},
		{"lists in lists", strings.Repeat("- ", 1<<16) + "a", fault.TooLarge, "nested"},
		{"footnotes in footnotes", strings.Repeat("[^a]: ", 1<<16), fault.TooLarge, "nested"},
		{"one level too many", strings.Repeat(">", 99) + "a", fault.TooLarge, "nested"},
		{"emphasis in emphasis", strings.Repeat("*", 5000) + "a" + strings.Repeat("*", 5000), fault.TooLarge, "nested"},
		{"blank lines in deep code", strings.Repeat("- ", 90) + "```" + strings.Repeat("\n", 400_000), fault.TooLarge, "blank lines"},
		{"a table of gaps", strings.Repeat("|a", 2000) + "\n" + strings.Repeat("|-", 2000) + strings.Repeat("\nb", 2000), fault.TooLarge, "cells"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, pageErr := markdown.Parse(c.source)
			_, blocksErr := markdown.ParseBlocks(c.source)
			for _, err := range []error{pageErr, blocksErr} {
				if !fault.Is(err, c.code) || !strings.Contains(err.Error(), c.cause) {
					t.Errorf("got %v, want %s about %q", err, c.code, c.cause)
				}
			}
		})
	}
	stableExport(t, strings.Repeat(">", 98)+"a")
	// Blank lines between blocks cost nothing, and so are never too many.
	deep := strings.Repeat("- ", 90) + "a"
	if got, want := stableExport(t, deep+strings.Repeat("\n", 400_000)+"  b"), stableExport(t, deep+"\n\n  b"); got != want {
		t.Errorf("many blank lines read otherwise than one: %s", difference(want, got))
	}
}

// awkward returns sources of about size bytes that make a careless reader or writer quadratic.
func awkward(size int) map[string]string {
	fill := func(unit string) string { return strings.Repeat(unit, size/len(unit)) }
	numbered := func(unit func(i int) string) string {
		var source strings.Builder
		for i := 1; source.Len() < size; i++ {
			source.WriteString(unit(i))
		}
		return source.String()
	}
	sources := map[string]string{
		"deep brackets":        fill("[") + "a" + fill("]"),
		"links after brackets": fill("[ ") + fill("[a](b)"),
		"definitions":          numbered(func(i int) string { return fmt.Sprintf("[d%d]: a\n", i) }),
		"backtick runs":        numbered(func(i int) string { return "a" + strings.Repeat("`", i) }),
		"long table":           "|a|b|\n|-|-|\n" + fill("|c|d|\n"),
		"wide table":           fill("|a") + "\n" + fill("|-"),
		"almost tables":        fill("a|b|c\n|-|\n"),
		"closing parentheses":  "http://a.b" + fill(")"),
		"entities in address":  "http://a.b" + fill("&a;"),
		"blank lines in lists": strings.Repeat("- ", 90) + "a" + fill("\n") + "b",
		"marks under a mark":   "<u>" + fill("*a* **b**c") + "</u>",
	}
	for _, unit := range []string{
		"*", "*a ", "a* ", "*a_ ", "**a*b", "_a_b", "~a ", "==a ", "[", "]", "[a]\n", "[[a", "[^a", "![", "[a](", "[a](<b", "[a](b \"", "[]()",
		"$a ", "$", "$$a\n", "$`", "<", "<a ", "<a b=\"", "a <!--", "<u>", "<u>a</u>", "&", "&a", "\\", "a\\\n", "a@", "www.", "a.", "http://",
		"- a\n", "-\n", "> a\n", "#\n", "[^a]: b\n", "<p>\n\n", "`a`", " ", "\t", "**a.**b",
	} {
		sources[fmt.Sprintf("%q", unit)] = "a\n" + fill(unit) + "a"
	}
	return sources
}

func TestAwkwardSourcesSettle(t *testing.T) {
	for name, source := range awkward(4000) {
		t.Run(name, func(t *testing.T) { stableExport(t, source) })
	}
}

// BenchmarkAwkward shows the cost of a trip at two sizes. Where it is linear, the speeds match.
func BenchmarkAwkward(b *testing.B) {
	for _, size := range []int{50_000, 400_000} {
		for name, source := range awkward(size) {
			b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) {
				b.SetBytes(int64(len(source)))
				for b.Loop() {
					markdown.Format(parse(b, source))
				}
			})
		}
	}
}
