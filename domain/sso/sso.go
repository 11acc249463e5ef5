// Package sso owns the conversation with an OpenID provider: the code flow with PKCE, a state and a nonce.
//
// It may import fault and workspace.
package sso

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"stet/domain/fault"
	"stet/domain/workspace"
)

// Config names a provider, and who may come in through it.
type Config struct {
	Issuer, ClientID, ClientSecret string
	Name                           string         // on the button
	Domains                        []string       // of the emails that may sign in; empty for any
	Role                           workspace.Role // of those who come without an invitation; empty if they may not
}

// Provider signs people in.
type Provider struct {
	Config

	returnURL  string
	discovered atomic.Pointer[oidc.Provider]
}

// New checks the settings, and returns nil if they name no provider. It does
// not call the provider, so that one which is down does not keep the server from starting.
func New(config Config, returnURL string) (*Provider, error) {
	issuer, err := url.Parse(config.Issuer)
	switch {
	case config.Issuer+config.ClientID+config.ClientSecret+string(config.Role)+strings.Join(config.Domains, "") == "":
		return nil, nil
	case err != nil || issuer.Host == "" || issuer.Scheme != "https" && issuer.Scheme != "http":
		return nil, fmt.Errorf("--oidc-issuer must be the provider's address, such as https://accounts.google.com, not %q", config.Issuer)
	case config.ClientID == "":
		return nil, errors.New("--oidc-issuer needs --oidc-client-id")
	case config.Role != "" && (config.Role.Check() != nil || config.Role == workspace.Admin):
		return nil, errors.New("--oidc-role must be editor, commenter or viewer")
	case config.Role != "" && len(config.Domains) == 0:
		return nil, errors.New("--oidc-role needs --oidc-domains, or anyone with an account at the provider could join")
	}
	p := &Provider{Config: config, returnURL: returnURL}
	p.Name, p.Domains = cmp.Or(config.Name, issuer.Hostname()), nil
	for _, domain := range config.Domains {
		p.Domains = append(p.Domains, strings.ToLower(strings.Trim(domain, " @")))
	}
	return p, nil
}

// Attempt holds the secrets of one sign-in. The browser keeps it while it is at the provider.
type Attempt struct{ State, Nonce, Verifier string }

// Begin returns where to send the browser.
func (p *Provider) Begin(ctx context.Context) (string, Attempt, error) {
	provider, err := p.discover(patient(ctx))
	if err != nil {
		return "", Attempt{}, err
	}
	a := Attempt{State: rand.Text(), Nonce: rand.Text(), Verifier: oauth2.GenerateVerifier()}
	return p.client(provider).AuthCodeURL(a.State, oidc.Nonce(a.Nonce), oauth2.S256ChallengeOption(a.Verifier)), a, nil
}

func patient(ctx context.Context) context.Context {
	return oidc.ClientContext(ctx, &http.Client{Timeout: 15 * time.Second})
}

func (p *Provider) discover(ctx context.Context) (*oidc.Provider, error) {
	if provider := p.discovered.Load(); provider != nil {
		return provider, nil
	}
	provider, err := oidc.NewProvider(ctx, p.Issuer)
	if err != nil {
		return nil, p.failed("discovery", err)
	}
	p.discovered.Store(provider)
	return provider, nil
}

func (p *Provider) client(provider *oidc.Provider) *oauth2.Config {
	return &oauth2.Config{
		ClientID: p.ClientID, ClientSecret: p.ClientSecret, RedirectURL: p.returnURL,
		Endpoint: provider.Endpoint(), Scopes: []string{oidc.ScopeOpenID, "profile", "email"},
	}
}

// failed tells the operator the cause, and the person only that there is one.
func (p *Provider) failed(step string, err error) error {
	// A provider's own words may quote the code or the client's secret.
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		err = fmt.Errorf("the provider answered %s, %.40q", refused.Response.Status, refused.ErrorCode)
	}
	slog.Warn("single sign-on failed", "step", step, "error", err)
	return fault.New(fault.Unauthorized, "signing in with %s failed, and the server's log says why; try again", p.Name)
}
