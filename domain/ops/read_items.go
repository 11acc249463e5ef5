package ops

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stet/domain/doc"
	"stet/domain/fault"
)

// Limits of what extract_items returns.
const (
	MaxItems      = 10_000
	maxItemsBytes = 16 << 20
)

type extractParams struct {
	Target  string `json:"target,omitempty" enum:"tags lines pairs objects groups" jsonschema:"The distinct tags, the lines of text (the default), each line with each of its block's tags, the blocks, or the lines of each tag."`
	Combine string `json:"combine,omitempty" enum:"list sequential random selected zip cartesian" jsonschema:"All in order (the default), from start on, shuffled, or those at indexes. zip and cartesian make items of one line from each tag, in step or in every combination; for pairs they match the distinct tags with the lines."`
	Filter
	Start   int   `json:"start,omitempty" jsonschema:"For sequential: the index of the first item, from 0."`
	Count   int   `json:"count,omitempty" jsonschema:"For sequential and random: how many. By default, all."`
	Seed    *int  `json:"seed,omitempty" jsonschema:"For random: the same seed gives the same order."`
	Indexes []int `json:"indexes,omitempty" jsonschema:"For selected: which items, from 0."`
}

type extracted struct {
	Version int              `json:"version"`
	Items   []jsontext.Value `json:"items"`
	Total   int              `json:"total"`
	Next    int              `json:"next_start,omitzero"`
}

var extractItems = reads("extract_items", "Turn a page's tags and lines into a list to loop over, of up to 10,000 items.",
	func(c *call, p extractParams) (*extracted, error) {
		if err := cmp.Or(p.check(), p.checkCombine()); err != nil {
			return nil, err
		}
		page, err := c.open()
		if err != nil {
			return nil, err
		}
		var blocks []*doc.Block
		for b := range doc.NewOutline(page).Root.Descendants() {
			if p.picks(b.Node()) {
				blocks = append(blocks, b)
			}
		}
		all, err := p.items(blocks)
		if err != nil {
			return nil, err
		}
		result := &extracted{Version: c.version(), Total: all.count}
		indexes, err := p.choose(all.count)
		if err != nil {
			return nil, err
		}
		if p.Combine == "sequential" && p.Start+len(indexes) < all.count {
			result.Next = p.Start + len(indexes)
		}
		result.Items, err = all.build(indexes)
		return result, err
	}, schemaOf[onPage](), schemaOf[viewing]())

// checkCombine refuses a parameter that would be passed over in silence.
func (p extractParams) checkCombine() error {
	wrong := ""
	switch {
	case p.Start < 0 || p.Count < 0:
		wrong = "start and count cannot be negative"
	case p.Start != 0 && p.Combine != "sequential":
		wrong = `start goes with combine "sequential"`
	case p.Count != 0 && p.Combine != "sequential" && p.Combine != "random":
		wrong = `count goes with combine "sequential" or "random"`
	case p.Seed != nil && p.Combine != "random":
		wrong = `seed goes with combine "random"`
	case (p.Indexes != nil) != (p.Combine == "selected"):
		wrong = `indexes and combine "selected" go together`
	case p.Target == "tags" && p.crosses():
		wrong = `tags are one list, so there is nothing to combine; use target "pairs" or "groups"`
	case len(p.Indexes) > MaxItems:
		return errTooMany
	default:
		return nil
	}
	return fault.New(fault.InvalidRequest, "%s", wrong)
}

func (p extractParams) crosses() bool { return p.Combine == "zip" || p.Combine == "cartesian" }

// choose returns the indexes of the items that were asked for.
func (p extractParams) choose(total int) ([]int, error) {
	if p.Combine == "selected" {
		if slices.ContainsFunc(p.Indexes, func(i int) bool { return i < 0 || i >= total }) {
			return nil, fault.New(fault.InvalidRequest, "indexes count from 0, and there are %d items", total)
		}
		return p.Indexes, nil
	}
	var indexes []int
	for i := p.Start; i < total; i++ {
		indexes = append(indexes, i)
	}
	if p.Combine == "random" {
		seed := rand.Uint64()
		if p.Seed != nil {
			seed = uint64(*p.Seed)
		}
		indexes = rand.New(rand.NewPCG(seed, 0)).Perm(total)
	}
	return indexes[:min(len(indexes), cmp.Or(p.Count, total))], nil
}

// build stops at a size too, as combining can repeat a long line thousands of times.
func (s series) build(indexes []int) (items []jsontext.Value, err error) {
	items, size := make([]jsontext.Value, len(indexes)), 0
	for i, index := range indexes {
		if items[i], err = json.Marshal(s.at(index), json.Deterministic(true)); err != nil {
			return nil, err
		}
		if size += len(items[i]); size > maxItemsBytes {
			return nil, fault.New(fault.TooLarge, "the items come to more than %d MiB; narrow them with tags, types or min_priority", maxItemsBytes>>20)
		}
	}
	return items, nil
}
