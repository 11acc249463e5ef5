package live

import (
	"context"
	"fmt"
	"hash/crc32"
	"slices"

	"stet/domain/fault"
	"stet/domain/store"
)

// checksum is stored with each commit and snapshot, as SQLite would not notice a changed letter.
func checksum(content []byte) uint32 { return crc32.ChecksumIEEE(content) }

// Verify replays a page's whole log, compares each snapshot with what the log makes, and counts the versions.
func (s *Service) Verify(ctx context.Context, pageID string) (versions int, err error) {
	defer fault.Catch(&err)
	// Snapshots are listed first, so that the log is sure to reach the last of them while people type.
	snapshots, err := store.All(ctx, s.db, store.Column[int], `SELECT version FROM snapshots WHERE page_id = ? ORDER BY version`, pageID)
	if err != nil {
		return 0, err
	}
	head, err := store.One(ctx, s.db, nil, store.Column[int], `SELECT version FROM commits WHERE page_id = ? ORDER BY version DESC LIMIT 1`, pageID)
	if err != nil {
		return 0, err
	}
	for _, rows := range []string{`steps FROM commits`, `content FROM snapshots`} {
		if err := s.verifySums(ctx, pageID, rows); err != nil {
			return 0, err
		}
	}
	state, err := s.readSnapshot(ctx, pageID, 1)
	if err != nil {
		return 0, err
	}
	for _, version := range slices.Concat(snapshots[1:], []int{head}) {
		if state, err = s.replay(ctx, pageID, state, version, func(*State) {}); err != nil {
			return 0, err
		}
		if state.Version < version {
			return 0, fmt.Errorf("its log is damaged: version %d is missing", state.Version+1)
		}
		if _, stored := slices.BinarySearch(snapshots, version); stored && version > 1 {
			if snapshot, err := s.readSnapshot(ctx, pageID, version); err != nil || !snapshot.Page.Equal(state.Page) {
				return 0, fmt.Errorf("the snapshot of version %d is not what its log makes", version)
			}
		}
	}
	return head, nil
}

func (s *Service) verifySums(ctx context.Context, pageID, from string) error {
	rows, err := s.db.Query(ctx, `SELECT version, checksum, `+from+` WHERE page_id = ? ORDER BY version`, pageID)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var version int
		var sum uint32
		var content []byte
		if err := rows.Scan(&version, &sum, &content); err != nil {
			return err
		}
		if checksum(content) != sum {
			return fmt.Errorf("its log is damaged: version %d is not as it was written", version)
		}
	}
	return rows.Err()
}
