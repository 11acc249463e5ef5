package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"stet/domain/fault"
)

// serverFlags are the flags of every command that is a client of a running server.
type serverFlags struct {
	URL   string `help:"Address of the running server." default:"http://127.0.0.1:8080"`
	Token string `help:"A token from 'stet token add'."`

	Workspace string `help:"The id of the workspace, for a member of several." placeholder:"ID"`
}

// inWorkspace names the workspace on every request.
type inWorkspace struct {
	http.RoundTripper
	id string
}

func (w inWorkspace) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("X-Workspace-Id", w.id)
	return w.RoundTripper.RoundTrip(request)
}

// client calls the server's JSON API.
type client struct {
	url, token string
	http       *http.Client
}

func (f serverFlags) client() (*client, error) {
	if address, err := url.Parse(f.URL); err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, fmt.Errorf("--url must be an address such as http://127.0.0.1:8080, not %q", f.URL)
	}
	token := strings.TrimSpace(f.Token)
	if token == "" {
		return nil, errors.New("a token is needed: make one with 'stet token add', and pass it as --token or STET_TOKEN")
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout = 10 * time.Minute
	return &client{url: strings.TrimRight(f.URL, "/"), token: token, http: &http.Client{
		Transport: inWorkspace{transport, f.Workspace},
		// A redirect would turn the POST into a GET, and hide that the address is wrong.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// ask is Send for an answer in JSON, which it reads into result.
func (c *client) ask(ctx context.Context, method, path string, header http.Header, body io.Reader, result any) error {
	answer, err := c.Send(ctx, method, path, header, body)
	if err != nil {
		return err
	}
	defer answer.Close()
	if err := json.UnmarshalRead(answer, result); err != nil {
		return fmt.Errorf("%s did not answer as Stet does; check --url: %w", c.url, err)
	}
	return nil
}

func (c *client) refusal(response *http.Response, body []byte) error {
	var reply struct {
		Error *fault.Error `json:"error"`
	}
	switch {
	case response.StatusCode == http.StatusUnauthorized:
		return fault.New(fault.Unauthorized, "%s does not accept the token; make one with 'stet token add'", c.url)
	case json.Unmarshal(body, &reply) == nil && reply.Error != nil:
		return reply.Error
	case response.StatusCode == http.StatusRequestEntityTooLarge:
		return fault.New(fault.TooLarge, "it is larger than the server, or a proxy before it, accepts")
	}
	return fmt.Errorf("%s answered %q, and not as Stet does; check --url and the server's log", c.url, response.Status)
}
