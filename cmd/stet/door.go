package main

import (
	"errors"

	"stet/domain/sso"
	"stet/domain/workspace"
	"stet/web"
)

// doorFlags are the flags of serve that say who gets in, and how often.
type doorFlags struct {
	TrustedProxy []string `help:"The addresses or ranges of proxies whose X-Forwarded-For is believed." placeholder:"ADDRESS"`
	RateLimit    int      `help:"How many requests a member may make in a minute. A stranger's address may make a tenth as many." default:"60000"`

	Issuer       string   `name:"oidc-issuer" help:"The address of an OpenID provider for single sign-on. Its redirect URI is BASE-URL/login/oidc/callback." placeholder:"URL"`
	ClientID     string   `name:"oidc-client-id" help:"Stet's client id at the provider." placeholder:"ID"`
	ClientSecret string   `name:"oidc-client-secret" help:"Stet's client secret. Other users of the machine can see flags, so prefer the variable." placeholder:"SECRET"`
	ProviderName string   `name:"oidc-name" help:"What the sign-in button calls the provider." placeholder:"NAME"`
	Domains      []string `name:"oidc-domains" help:"Only emails at these domains may sign in through the provider." placeholder:"DOMAIN"`
	Role         string   `name:"oidc-role" help:"Let anyone at those domains join the first workspace uninvited, as an editor, commenter or viewer." placeholder:"ROLE"`
}

func (f doorFlags) configure(config *web.Config) error {
	if f.RateLimit < 10 {
		return errors.New("--rate-limit must be at least 10")
	}
	config.TrustedProxies, config.RequestRate = f.TrustedProxy, f.RateLimit
	config.OIDC = sso.Config{
		Issuer: f.Issuer, ClientID: f.ClientID, ClientSecret: f.ClientSecret, Name: f.ProviderName, Domains: f.Domains, Role: workspace.Role(f.Role),
	}
	return nil
}
