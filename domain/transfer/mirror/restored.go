package mirror

import (
	"math"
	"strings"

	"stet/domain/store"
)

// lostVersion stands for a version that was read before a restore from a backup. Its number may since
// have gone to another text, and the file may be the only copy of what the backup lacks.
const lostVersion = math.MaxInt32

// noteRestore has every page read again if the server has been restored since the mirror last heard from it.
func (m *Mirror) noteRestore(at store.Time) error {
	if at == m.state.RestoredAt {
		return nil
	}
	for _, e := range m.entries {
		e.Version = lostVersion
		if err := m.keep(e); err != nil {
			return err
		}
	}
	m.state.RestoredAt = at
	return m.saveState()
}

// dropsLines reports whether a text lacks a line of an older one.
func dropsLines(older, text string) bool {
	kept := map[string]bool{"": true}
	for line := range strings.Lines(text) {
		kept[strings.TrimSpace(line)] = true
	}
	for line := range strings.Lines(older) {
		if !kept[strings.TrimSpace(line)] {
			return true
		}
	}
	return false
}
