package workspace

import (
	"context"
	"strings"
	"unicode"

	"github.com/clipperhouse/uax29/v2/graphemes"

	"stet/domain/fault"
	"stet/domain/store"
)

const maxIcon = 64 // bytes; a family of four takes 25

// CheckIcon refuses all but one emoji, or nothing.
func CheckIcon(icon string) error {
	isPicture := func(r rune) bool {
		return r == '\uFE0F' || r != unicode.ReplacementChar && unicode.Is(unicode.So, r) || r >= 0x1F000 && r < 0x1FB00
	}
	if icon == "" || len(icon) <= maxIcon && strings.ContainsFunc(icon, isPicture) && graphemes.FromString(icon).First() == icon {
		return nil
	}
	return fault.New(fault.InvalidRequest, "an icon is one emoji, not %.20q", icon)
}

// SetIcon gives a page an emoji, or takes it away.
func (s *Service) SetIcon(ctx context.Context, caller Caller, pageID, icon string) error {
	if err := CheckIcon(icon); err != nil {
		return err
	}
	return s.setColumn(ctx, caller, pageID, "set_icon", "icon", icon)
}

// setColumn is for what people set on a page at once, and agents cannot propose.
func (s *Service) setColumn(ctx context.Context, caller Caller, pageID, operation, column string, value any) error {
	if err := caller.CheckDecide(); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := findPage(ctx, tx, caller, pageID); err != nil {
			return err
		}
		if err := tx.Exec(`UPDATE pages SET `+column+` = ? WHERE id = ?`, value, pageID); err != nil {
			return err
		}
		return Audit(tx, caller, Deed{Operation: operation, PageID: pageID, Outcome: "done"})
	})
}
