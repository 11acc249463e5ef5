package archive

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"stet/domain/fault"
	"stet/domain/transfer/pagefile"
)

var (
	notionPart   = regexp.MustCompile(`(?i)-Part-\d+\.zip$`)
	notionFolder = regexp.MustCompile(`^Export-[0-9a-f-]{36}$`)
	copyNumber   = regexp.MustCompile(` ?\(\d+\)$`)
)

func isZip(f *File) bool { return pagefile.Extension(f.Path) == ".zip" }

// Unpack opens zips for as long as there is nothing else: beside other files, a zip is an attachment.
func (a *Archive) Unpack(ctx context.Context) error {
	if a.Name == "" && len(a.Files) == 1 {
		a.Name = path.Base(a.Files[0].Path)
	}
	sent := a.end
	for depth := 0; len(a.Files) > 0 && !slices.ContainsFunc(a.Files, func(f *File) bool { return !isZip(f) }); depth++ {
		if depth == MaxZipDepth {
			return fault.New(fault.TooLarge, "it holds zips within zips more than %d deep; unpack it first", MaxZipDepth)
		}
		zips := a.Files
		a.Files, a.byPath = nil, map[string]*File{}
		for _, zip := range zips {
			folder := pagefile.Stem(zip.Path)
			if len(zips) == 1 || notionPart.MatchString(zip.Path) {
				folder = ""
			}
			err := a.unzip(ctx, zip, folder, sent)
			if cause := fault.From(err); cause != nil && cause.Code == fault.InvalidRequest && len(zips) > 1 {
				a.refuse(zip.Path, cause)
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}

// Bare is the name without what differs between a folder, its zip, and a second download of that.
func Bare(name string) string {
	if pagefile.Extension(name) == ".zip" {
		return copyNumber.ReplaceAllString(pagefile.Stem(name), "")
	}
	return name
}

// Stem is one key for all the names that Bare and a file system take for the same.
func Stem(name string) string { return pagefile.Fold(Bare(name)) }

// wrapping returns the folder around all of a zip's files, with its slash, if that is only how the zip was made.
func wrapping(zip string, names []string) (folder string) {
	for _, name := range names {
		clean, _ := Clean(name)
		if clean == "" || strings.HasSuffix(name, "/") {
			continue
		}
		top, _, within := strings.Cut(clean, "/")
		if !within || folder != "" && top+"/" != folder || Stem(top) != Stem(path.Base(zip)) && !notionFolder.MatchString(top) {
			return ""
		}
		folder = top + "/"
	}
	return folder
}
