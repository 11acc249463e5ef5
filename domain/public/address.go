package public

import (
	"net/url"
	"strings"
)

// address is where a link, image or embed leads. With nothing set, a visitor cannot follow it.
type address struct {
	outside          *url.URL
	pageID           string
	fileID, fileName string
	fragment         string
}

func (s *Service) read(text string) address {
	u, err := url.Parse(text)
	if err != nil {
		return address{}
	}
	if u.Host != s.addresses.Host && (u.Scheme != "" || u.Host != "") {
		return address{outside: u}
	}
	switch segments := strings.SplitN(u.Path, "/", 4); {
	case u.Path == "" && u.Host == "":
		return address{fragment: u.Fragment}
	case len(segments) < 3 || segments[0] != "":
	case segments[1] == "d" && len(segments) == 3:
		return address{pageID: segments[2], fragment: u.Fragment}
	case segments[1] == "files" && len(segments) == 4:
		return address{fileID: segments[2], fileName: segments[3]}
	case segments[1] == "s":
		return address{outside: u} // a public link that an author chose to pass on
	}
	return address{}
}

func withFragment(href, fragment string) string {
	if fragment == "" {
		return href
	}
	return href + (&url.URL{Fragment: fragment}).String()
}
