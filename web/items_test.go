package web

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func (r *reply) field(name string) string {
	r.t.Helper()
	r.OK()
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(r.Body), &fields); err != nil {
		r.t.Fatal(err)
	}
	return string(fields[name])
}

func TestExtractItems(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page := s.Page("red\n\nblue\n\n```\nS\n\nM\nL\n```\n\nplain")
	for text, tag := range map[string]string{"red": "colour", "blue": "colour", "S": "size"} {
		s.Ana.Op("update_block", page, P{"match_text": text, "tags": []string{tag}}).OK()
	}
	items := func(config P) string {
		return strings.ReplaceAll(s.Agent.Op("extract_items", page, config).field("items"), `"`, "")
	}
	for wanted, config := range map[string]P{
		"[red,blue,S,M,L,plain]": {},
		"[colour,size]":          {"target": "tags"},
		"[S,M]":                  {"combine": "sequential", "start": 2, "count": 2},
		"[]":                     {"combine": "sequential", "start": 9},
		"[plain,red]":            {"combine": "selected", "indexes": []int{5, 0}},

		"[{tag:colour,line:red},{tag:colour,line:blue}]":           {"target": "pairs", "tags": []string{"colour"}},
		"[{tag:colour,lines:[red,blue]},{tag:size,lines:[S,M,L]}]": {"target": "groups"},
		"[{colour:red,size:S},{colour:blue,size:M}]":               {"target": "groups", "combine": "zip"},
		"[{line:red,tag:colour},{line:blue,tag:size}]":             {"target": "pairs", "combine": "zip"},

		"[{colour:red,size:S},{colour:red,size:M},{colour:red,size:L},{colour:blue,size:S},{colour:blue,size:M},{colour:blue,size:L}]": {"combine": "cartesian"},
	} {
		want(t, fmt.Sprint(config), items(config), wanted)
	}
	want(t, "objects", strings.Count(items(P{"target": "objects"}), "type:"), 4)
	want(t, "next", s.Agent.Op("extract_items", page, P{"combine": "sequential", "start": 2, "count": 2}).field("next_start"), "4")
	shuffled := items(P{"combine": "random", "seed": 0})
	want(t, "the same seed", items(P{"combine": "random", "seed": 0}), shuffled)
	want(t, "another seed", items(P{"combine": "random", "seed": 1}) != shuffled, true)
	want(t, "shuffled", sorted(strings.ReplaceAll(strings.Trim(shuffled, "[]"), ",", " ")), "L M S blue plain red")
}

func TestExtractItemsRefusesWhatIsTooMuch(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	try := func(line string, lines, tags int, combine string) *reply {
		page, names := s.Page("```\n"+strings.Repeat(line+"\n", lines)+"```"), []string{}
		for i := range tags {
			names = append(names, fmt.Sprint("t", i))
		}
		s.Ana.Op("update_block", page, P{"match_text": "x", "tags": names}).OK()
		return s.Agent.Op("extract_items", page, P{"combine": combine})
	}
	want(t, "at the limit", try("x", 100, 2, "cartesian").field("total"), "10000")
	try("x", 101, 2, "cartesian").WantError("too_large", "10000")
	try("x", 16, 32, "cartesian").WantError("too_large", "10000")
	try("x", 10_001, 0, "list").WantError("too_large", "10000")
	try(strings.Repeat("x", 2000), 100, 2, "cartesian").WantError("too_large", "16 MiB")
}

func TestALongPageIsReadInParts(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	page, parts := s.Page("One\n\nTwo\n\nLonger than a part\n\n3. a\n4. b\n5. c"), []string{}
	for config := (P{"max_chars": 9}); config["from_block_id"] != ""; {
		read := s.Agent.Op("format_for_llm", page, config)
		parts, config["from_block_id"] = append(parts, strings.TrimSpace(read.OK().Content)), strings.Trim(read.field("next_block_id"), `"`)
	}
	want(t, "parts", parts, []string{"One\n\nTwo", "Longer th", "3. a\n4. b", "5. c"})
}
