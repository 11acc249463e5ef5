package web

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"stet/domain/transfer"
	"stet/domain/workspace"
)

var fileAddress = regexp.MustCompile(`/files/[^)\s]+`)

// Files returns the content of each file that a page links to or shows.
func (s *site) Files(page string) (contents []string) {
	s.t.Helper()
	for _, address := range fileAddress.FindAllString(s.Markdown(page), -1) {
		contents = append(contents, s.Ana.Get(address).WantStatus(http.StatusOK).Body)
	}
	return contents
}

func TestAFolderKeepsItsTreeLinksAndImages(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	report := s.Ana.Import(folder{
		"a/Start.md":       "[x](../b/Price%20list.md) [[Price list]] [[Price list#Seats|seats]]\n\n![[Price list#Seats]]\n\n[gone](Gone.md) ![](none.png)",
		"b/Price list.md":  "[back](../a/Start.md)\n\n## Seats\n\n[terms](terms.txt)",
		"a/Desk.md":        "![plan](img/plan%201.png)",
		"b/Hall.md":        "![plan](img/plan%201.png)",
		"a/img/plan 1.png": "desk", "b/img/plan 1.png": "hall", "b/terms.txt": "terms", "b/unused.pdf": "", "b/entities.xml": "",
		"b.md": "---\ntitle: Sales\ntags: [ops]\n---\nAll about it.", "10 later.txt": "*plain*", "2 sooner.HTML": "<title>Web</title><p>a</p>",
		".git/x.md": "", "__MACOSX/a/._Start.md": "",
	})
	want(t, "the counts", report.Counts(), [4]int{8, 0, 0, 0})
	ids := s.WantTree("Web", "10 later", "a", "a/Desk", "a/Start", "Sales", "Sales/Hall", "Sales/Price list")
	start, prices := ids["a/Start"], ids["Sales/Price list"]
	s.Ana.Op("rename_document", prices, P{"title": "Tariff"}).OK()
	s.WantPage(start, fmt.Sprintf("[x](/d/%[1]s) [Price list](/d/%[1]s) [seats](/d/%[1]s#%[2]s)\n\n![[/d/%[1]s#%[2]s]]\n\n[gone](Gone.md) ![](none.png)",
		prices, s.BlockID(prices, "Seats")))
	s.Ana.Op("export_document", prices, nil).WantText("[back](/d/" + start + ")")
	s.WantPage(ids["10 later"], `\*plain\*`)
	want(t, "the files", [][]string{s.Files(ids["a/Desk"]), s.Files(ids["Sales/Hall"]), s.Files(prices)}, [][]string{{"desk"}, {"hall"}, {"terms"}})
	want(t, "the flaws", report.Told(transfer.Flawed), []string{
		"a/Start.md: these images were not among the files | none.png", "a/Start.md: these links lead to nothing that was imported | Gone.md",
	})
	want(t, "what is left out", report.Told(transfer.Ignored), []string{"b/: these files are not pages, and no page links to them | entities.xml | unused.pdf"})

	s.Browser("Ana").Get("/imports/"+report.ID).WantText("8 new pages", "none.png", "Take back")
	s.Browser("Ana").Get("/tags").WantText("ops")
	other := s.Member("Mei", workspace.Editor)
	other.Get("/api/v1/imports/"+report.ID).WantError("not_found", "no import")
	other.Post("/api/v1/imports/"+report.ID+"/take-back", P{}).WantError("not_found", "no import")
	s.Member("Vic", workspace.Viewer).Send("", folder{"a.md": "a"}).WantError("forbidden", "viewer")
	s.Ana.Send("parent_id=nowhere", folder{"a.md": "a"}).WantError("not_found", "parent_id")
}

func TestFilesAsPeopleSaveThemGiveTheSamePages(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const clean = "# 周报\n\nCafé [me](Caf%C3%A9.md)\n\n- a\n- b"
	report := s.Ana.Import(folder{
		"Cafe\u0301.MD": "", "bom.md": "\uFEFF" + clean, "crlf.markdown": strings.ReplaceAll(clean, "\n", "\r\n"),
		"notepad.md": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"gbk.html":   must(simplifiedchinese.GBK.NewEncoder().String(`<meta charset="gb2312"><h1>周报</h1><p>Café <a href="Caf%C3%A9.md">me</a><ul><li>a<li>b`)),
		"latin.md":   "a\ncaf\xe9", "latin.html": "<p>caf\xe9", "bare16.md": "a\x00b\x00", "bad\xff.md": "",
	})
	want(t, "the failures", report.Told(transfer.NotImported), []string{
		"bad?.md: its name is not valid UTF-8", "bare16.md: line 1 holds a NUL byte, as binary files and UTF-16 without a byte-order mark do",
		"latin.html: line 1 is not UTF-8, nor UTF-16 with a byte-order mark", "latin.md: line 2 is not UTF-8, nor UTF-16 with a byte-order mark",
	})
	ids, _ := s.Titles()
	same := 0
	for _, page := range s.Ana.Get("/api/v1/documents").OK().Documents {
		if page.Title == "周报" {
			same++
			s.WantPage(page.ID, strings.Replace(clean, "Caf%C3%A9.md", "/d/"+ids["Café"], 1))
		}
	}
	want(t, "the pages", same, 4)
}

func TestZipsAreTakenAsTheyAreWritten(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	unflagged := func(h *zip.FileHeader) { h.NonUTF8 = true }
	fromUnix := func(h *zip.FileHeader) { h.SetMode(0o644) }
	names := folder{"会议/周报.md": "", "Café.md": ""}
	for _, packed := range []string{zipped(names), zipped(names, unflagged), zipped(folder{"inner.zip": zipped(names)})} {
		report := s.Ana.Import(folder{"names.zip": packed})
		s.WantTree("Café", "会议", "会议/周报")
		s.Ana.TakeBack(report.ID)
	}
	for _, name := range []string{"会议/周报.md", "目录/图片.md"} {
		gbk := folder{must(simplifiedchinese.GBK.NewEncoder().String(name)): ""}
		s.Ana.Send("", folder{"gbk.zip": zipped(gbk, unflagged)}).WantError("invalid_request", "GBK")
		s.Ana.Send("", folder{"gbk.zip": zipped(gbk, unflagged, fromUnix)}).WantError("invalid_request", "GBK")
	}
	fromMac := s.Ana.Import(folder{"mac.zip": zipped(folder{"План.md": "", "__MACOSX/._План.md": ""}, unflagged, fromUnix)})
	s.WantTree("План")
	s.Ana.TakeBack(fromMac.ID)

	damaged := zipped(folder{
		"wiki/1.md": "one", "wiki/2.md": "the second page", "wiki/3.md": "three ![](p.png)", "wiki/p.png": "the picture",
		"../out.md": "", "/etc/root.md": "", `C:\drive.md`: "", "wiki/link.md": "/etc/passwd", `wiki\win\4.md`: "", "wiki/.NET.md": "",
	}, func(h *zip.FileHeader) {
		if h.Name == "wiki/link.md" {
			h.SetMode(fs.ModeSymlink)
		}
	})
	report := s.Ana.Import(folder{"wiki.zip": strings.NewReplacer("second", "SECOND", "picture", "PICTURE").Replace(damaged)})
	s.WantTree("1", "3", "win", "win/4")
	want(t, "what is left out", report.Told(transfer.Ignored), []string{"wiki/.NET.md: its name starts with a dot"})
	const out, checksum = ": its path leads out of the archive", ": its checksum is wrong, so the zip is damaged"
	want(t, "the failures", report.Told(transfer.NotImported), []string{
		"../out.md" + out, "/etc/root.md" + out, "2.md" + checksum, `C:\drive.md` + out, "p.png" + checksum,
		"wiki/link.md: it is a symbolic link, which is not followed",
	})

	var bomb strings.Builder
	writer := zip.NewWriter(&bomb)
	must(writer.CreateRaw(&zip.FileHeader{Name: "big.md", Method: zip.Deflate, UncompressedSize64: 1 << 30}))
	must(0, writer.Close())
	deep := zipped(folder{"a.md": ""})
	for range 3 {
		deep = zipped(folder{"in.zip": deep})
	}
	s.Ana.Send("", folder{"a.zip": bomb.String()}).WantError("too_large", "unpacks to more than 256 MiB")
	s.Ana.Send("", folder{"a.zip": deep}).WantError("too_large", "more than 3 deep")
	s.Ana.Send("", folder{"a.zip": damaged[:200]}).WantError("invalid_request", "cut short")
	s.Ana.Send("", folder{"a.pdf": ""}).WantError("invalid_request", "no pages")
	s.Ana.Send("", folder{"a.zip": zipped(folder{"entities.xml": ""})}).WantError("invalid_request", "as HTML")
	s.Ana.Do(http.MethodPost, "/api/v1/imports", "multipart/form-data; boundary=b",
		strings.NewReader("--b\r\nContent-Disposition: form-data; name=\"a.md\"\r\n\r\nhalf")).WantError("invalid_request", "broke off")
	s.WantTree("1", "3", "win", "win/4")
}
