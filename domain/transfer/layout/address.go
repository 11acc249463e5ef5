package layout

import (
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strings"
	"unicode"

	"stet/domain/transfer/links"
	"stet/domain/transfer/pagefile"
)

// Target is what an address in a page names: a page with perhaps a block, or an attachment.
type Target struct {
	PageID, Fragment string
	FileID, FileName string
}

var (
	pageAddress    = regexp.MustCompile(`^/d/([\w-]{1,40})(?:#(.*))?$`)
	fileAddress    = regexp.MustCompile(`^/files/([\w-]{1,40})/([^/?#]+)$`)
	attachmentPath = regexp.MustCompile(`^attachments/([A-Z2-7]{12})/([^/]+)$`)
)

// TargetOf reads an address of Stet's own, which may start with the base URL. For any other it is zero.
func TargetOf(address, baseURL string) Target {
	address = strings.TrimPrefix(address, baseURL)
	if match := pageAddress.FindStringSubmatch(address); match != nil {
		return Target{PageID: match[1], Fragment: links.Unescape(match[2])}
	}
	if match := fileAddress.FindStringSubmatch(address); match != nil {
		return Target{FileID: match[1], FileName: links.Unescape(match[2])}
	}
	return Target{}
}

// Address is the inverse of TargetOf.
func (t Target) Address() string {
	switch {
	case t.FileID != "":
		return "/files/" + t.FileID + "/" + url.PathEscape(t.FileName)
	case t.Fragment != "":
		return "/d/" + t.PageID + "#" + url.PathEscape(t.Fragment)
	}
	return "/d/" + t.PageID
}

// Path is where an attachment goes. Its id is in it, so that no other file can change that.
func (t Target) Path() string {
	name, extension := t.FileName, path.Ext(t.FileName)
	if len(extension) > 16 || Name("a"+extension) != "a"+extension {
		extension = ""
	}
	return "attachments/" + t.FileID + "/" + Name(strings.TrimSuffix(name, extension)) + extension
}

// AttachmentAt is the inverse of Path.
func AttachmentAt(file string) (target Target, is bool) {
	match := attachmentPath.FindStringSubmatch(file)
	if match == nil {
		return Target{}, false
	}
	return Target{FileID: match[1], FileName: pagefile.Named(match[2])}, true
}

// Link writes the address of one file in another: relative, or for a wikilink from the top, as Obsidian reads it.
func Link(from, to string, fragment links.Fragment, wiki bool) string {
	address, place := escape(relative(path.Dir(from), to)), escape(fragment.Link)
	if wiki {
		address, place = strings.TrimSuffix(to, ".md"), fragment.Wiki
	}
	switch {
	case place == "":
		return address
	case from == to:
		return "#" + place
	}
	return address + "#" + place
}

func relative(folder, file string) string {
	up := 0
	for ; folder != "." && !strings.HasPrefix(file, folder+"/"); folder = path.Dir(folder) {
		up++
	}
	return strings.Repeat("../", up) + strings.TrimPrefix(file, folder+"/")
}

// escape leaves letters of every script as they are, so that a link stays legible.
func escape(text string) string {
	var out strings.Builder
	for _, r := range text {
		if !unicode.IsSpace(r) && !strings.ContainsRune("%#?:()<>[]\\\"'&|`", r) {
			out.WriteRune(r)
			continue
		}
		for _, b := range []byte(string(r)) {
			fmt.Fprintf(&out, "%%%02X", b)
		}
	}
	return out.String()
}
