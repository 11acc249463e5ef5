package archive

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"regexp"
	"strings"
	"unicode/utf8"

	"stet/domain/fault"
)

const (
	flagUTF8    = 0x800
	madeOnMacOS = 19
)

// doubtful matches characters of two bytes that touch no Latin letter. Each is also one of GBK, where
// "Ŀ¼" reads as 目录. One within a Latin word, as in Café, is no accident.
var doubtful = regexp.MustCompile(`(?:^|[^A-Za-z[:^ascii:]])[\x{80}-\x{7FF}]+(?:$|[^A-Za-z[:^ascii:]])`)

// namesOf returns a zip's names if they are UTF-8. A zip does not say what else they might be, so nothing else is tried.
func namesOf(entries []*zip.File) ([]string, error) {
	names := make([]string, len(entries))
	refusal := fault.New(fault.InvalidRequest,
		"the names in the zip are not marked as UTF-8, and may be GBK or another Windows encoding; unpack it and import the folder")
	unsure, sure := false, false
	for i, entry := range entries {
		name, marked := markedName(entry)
		if names[i] = name; marked {
			continue
		}
		if !utf8.ValidString(name) {
			return nil, refusal
		}
		// macOS writes UTF-8 without saying so. Other Unix tools copy whatever bytes a name has.
		isMacs := entry.CreatorVersion>>8 == madeOnMacOS || strings.HasPrefix(name, "__MACOSX/")
		sure = sure || isMacs || strings.ContainsFunc(name, func(r rune) bool { return r > 0x7FF })
		unsure = unsure || doubtful.MatchString(name)
	}
	if unsure && !sure {
		return nil, refusal
	}
	return names, nil
}

// markedName prefers Info-ZIP's field for a name in UTF-8, which Windows tools write beside one in their own encoding.
func markedName(entry *zip.File) (name string, marked bool) {
	const unicodePath = 0x7075
	for extra := entry.Extra; len(extra) >= 4; {
		tag, end := binary.LittleEndian.Uint16(extra), min(4+int(binary.LittleEndian.Uint16(extra[2:])), len(extra))
		if field := extra[4:end]; tag == unicodePath && len(field) > 5 && binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(entry.Name)) {
			return string(field[5:]), true
		}
		extra = extra[end:]
	}
	return entry.Name, entry.Flags&flagUTF8 != 0
}
