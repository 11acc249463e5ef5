package ops

import (
	"iter"
	"slices"
	"strings"

	"stet/domain/doc"
	"stet/domain/fault"
)

var errTooMany = fault.New(fault.TooLarge, "that would be more than %d items; narrow them with tags, types or min_priority", MaxItems)

// series is a list that is counted before any of it is built.
type series struct {
	count int
	at    func(int) any
}

func seriesOf[T any](items []T) series {
	return series{len(items), func(i int) any { return items[i] }}
}

type taggedLine struct {
	Tag  string `json:"tag"`
	Line string `json:"line"`
}

type group struct {
	Tag   string   `json:"tag"`
	Lines []string `json:"lines"`
}

func (p extractParams) items(blocks []*doc.Block) (s series, err error) {
	var tags []string
	tagged := map[string][]*doc.Block{}
	for _, b := range blocks {
		for _, tag := range p.tagsOf(b) {
			if tagged[tag] == nil {
				tags = append(tags, tag)
			}
			tagged[tag] = append(tagged[tag], b)
		}
	}
	switch {
	case p.Target == "tags":
		s = seriesOf(tags)
	case p.Target == "pairs" && p.crosses():
		s, err = lineSeries(blocks)
		s = p.cross([]string{"tag", "line"}, []series{seriesOf(tags), s})
	case p.Target == "pairs":
		s, err = p.pairs(blocks)
	case p.Target == "objects" && p.crosses():
		s = p.cross(tags, mapped(tags, func(tag string) series { return objectSeries(tagged[tag]) }))
	case p.Target == "objects":
		s = objectSeries(blocks)
	case p.Target == "groups" || p.crosses():
		// Groups hold every pair, so the pairs are counted first.
		if _, err := p.pairs(blocks); err != nil {
			return s, err
		}
		groups := mapped(tags, func(tag string) group { return group{tag, slices.Collect(linesOf(tagged[tag]...))} })
		if s = seriesOf(groups); p.crosses() {
			s = p.cross(tags, mapped(groups, func(g group) series { return seriesOf(g.Lines) }))
		}
	default:
		s, err = lineSeries(blocks)
	}
	if s.count > MaxItems {
		err = errTooMany
	}
	return s, err
}

// tagsOf leaves out a block's other tags when the filter names some.
func (p extractParams) tagsOf(b *doc.Block) []string {
	return slices.DeleteFunc(slices.Clone(b.Node().Tags()), func(tag string) bool { return len(p.Tags) > 0 && !slices.Contains(p.Tags, tag) })
}

// linesOf yields the lines of the blocks' own text that are not blank.
func linesOf(blocks ...*doc.Block) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, b := range blocks {
			for line := range strings.SplitSeq(b.Text(), "\n") {
				if strings.TrimSpace(line) != "" && !yield(line) {
					return
				}
			}
		}
	}
}

func lineSeries(blocks []*doc.Block) (series, error) {
	var lines []string
	for line := range linesOf(blocks...) {
		if lines = append(lines, line); len(lines) > MaxItems {
			return series{}, errTooMany
		}
	}
	return seriesOf(lines), nil
}

func objectSeries(blocks []*doc.Block) series {
	return series{len(blocks), func(i int) any { return listed(blocks[i]) }}
}

func (p extractParams) pairs(blocks []*doc.Block) (series, error) {
	var pairs []taggedLine
	for _, b := range blocks {
		for _, tag := range p.tagsOf(b) {
			for line := range linesOf(b) {
				if pairs = append(pairs, taggedLine{tag, line}); len(pairs) > MaxItems {
					return series{}, errTooMany
				}
			}
		}
	}
	return seriesOf(pairs), nil
}

// cross makes objects that hold one item of each axis under its name. In a product the last axis turns fastest.
func (p extractParams) cross(names []string, axes []series) series {
	if len(axes) == 0 {
		return series{}
	}
	zip, count := p.Combine == "zip", axes[0].count
	for _, axis := range axes[1:] {
		if zip {
			count = min(count, axis.count)
		} else {
			count = min(count*axis.count, MaxItems+1)
		}
	}
	return series{count, func(index int) any {
		item := make(map[string]any, len(axes))
		for i, axis := range slices.Backward(axes) {
			if item[names[i]] = axis.at(index % axis.count); !zip {
				index /= axis.count
			}
		}
		return item
	}}
}

func mapped[T, R any](items []T, to func(T) R) []R {
	results := make([]R, len(items))
	for i, item := range items {
		results[i] = to(item)
	}
	return results
}
