package mirror

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// findMoves pairs new files with missing ones: the same text first, then the same name or most of the same lines.
// It goes by content, since git and editors give a moved file a new inode.
func (m *Mirror) findMoves(names []string) map[string]string {
	moved, taken := map[string]string{}, map[string]bool{}
	missing := slices.Sorted(maps.Keys(m.missing))
	pairBy := func(key func(name, hash string) string) {
		waiting := map[string][]string{}
		for _, id := range missing {
			if e := m.entries[id]; !taken[id] {
				waiting[key(e.Path, e.Hash)] = append(waiting[key(e.Path, e.Hash)], id)
			}
		}
		for _, name := range names {
			if k := key(name, m.strays[name].hash); moved[name] == "" && len(waiting[k]) > 0 {
				moved[name], taken[waiting[k][0]], waiting[k] = waiting[k][0], true, waiting[k][1:]
			}
		}
	}
	pairBy(func(name, hash string) string { return hash + path.Base(name) })
	pairBy(func(_, hash string) string { return hash })

	// A line counts only if it tells the missing files apart.
	owners := map[string]string{}
	for _, id := range missing {
		for line := range linesOf(m.entries[id].Text) {
			if owner, shared := owners[line]; !taken[id] && !shared {
				owners[line] = id
			} else if !taken[id] && owner != id {
				owners[line] = ""
			}
		}
	}
	for _, name := range names {
		shared := map[string]int{}
		for line := range linesOf(m.strays[name].text) {
			shared[owners[line]] += len(line)
		}
		for id, size := range shared {
			if id != "" && !taken[id] && moved[name] == "" && 2*size >= sizeOf(linesOf(m.entries[id].Text)) {
				moved[name], taken[id] = id, true
			}
		}
	}
	pairBy(func(name, _ string) string { return path.Base(name) })
	return moved
}

func linesOf(text string) map[string]bool {
	lines := map[string]bool{}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines[line] = true
		}
	}
	return lines
}

func sizeOf(lines map[string]bool) (size int) {
	for line := range lines {
		size += len(line)
	}
	return size
}
