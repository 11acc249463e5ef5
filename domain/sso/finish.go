package sso

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"stet/domain/fault"
	"stet/domain/workspace"
)

type claims struct {
	Email    string `json:"email"`
	Verified any    `json:"email_verified"` // some providers send it as text
	// Microsoft Entra never sends email_verified. Its optional claim says that the email's domain has been verified.
	DomainVerified any    `json:"xms_edov"`
	Name           string `json:"name"`
	Username       string `json:"preferred_username"`
}

// verdict is nil if the provider has not said whether the email is verified.
func (c claims) verdict() any {
	if c.Verified == nil {
		return c.DomainVerified
	}
	return c.Verified
}

// Finish reads the query with which the browser came back, and returns who the provider says that they are.
func (p *Provider) Finish(ctx context.Context, attempt Attempt, answer url.Values) (none workspace.Identity, err error) {
	if attempt.State == "" || subtle.ConstantTimeCompare([]byte(attempt.State), []byte(answer.Get("state"))) != 1 {
		return none, fault.New(fault.Unauthorized, "this sign-in took too long, or was begun in another browser; try again")
	}
	if refusal := answer.Get("error"); refusal != "" {
		return none, fault.New(fault.Unauthorized, "%s did not sign you in (%.40s); try again", p.Name, refusal)
	}
	id, said, err := p.redeem(patient(ctx), attempt, answer.Get("code"))
	if err != nil {
		return none, err
	}
	if said.Email == "" || said.verdict() != true && said.verdict() != "true" {
		return none, fault.New(fault.Forbidden, "%s has not verified your email; verify it there, and try again", p.Name)
	}
	domain := said.Email[strings.LastIndex(said.Email, "@")+1:]
	// Equal lengths keep out letters of other scripts that fold to the same.
	allowed := func(listed string) bool { return len(listed) == len(domain) && strings.EqualFold(listed, domain) }
	if len(p.Domains) > 0 && !slices.ContainsFunc(p.Domains, allowed) {
		return none, fault.New(fault.Forbidden, "emails at %.80s cannot sign in here; use your team's account", domain)
	}
	return workspace.Identity{Issuer: p.Issuer, Subject: id.Subject, Email: said.Email, Name: cmp.Or(said.Name, said.Username)}, nil
}

func (p *Provider) redeem(ctx context.Context, attempt Attempt, code string) (id *oidc.IDToken, said claims, err error) {
	provider, err := p.discover(ctx)
	if err != nil {
		return nil, said, err
	}
	token, err := p.client(provider).Exchange(ctx, code, oauth2.VerifierOption(attempt.Verifier))
	if err != nil {
		return nil, said, p.failed("exchanging the code", err)
	}
	signed, _ := token.Extra("id_token").(string)
	if id, err = provider.Verifier(&oidc.Config{ClientID: p.ClientID}).Verify(ctx, signed); err == nil {
		if err = id.Claims(&said); id.Nonce != attempt.Nonce || id.Subject == "" {
			err = errors.New("it has the wrong nonce, or no subject")
		}
	}
	if err != nil {
		return nil, said, p.failed("checking the ID token", err)
	}
	if said.Email != "" && said.verdict() != nil || provider.UserInfoEndpoint() == "" {
		return id, said, nil
	}
	// A provider may keep the email out of the token, and tell it only when asked.
	info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(token))
	if err == nil {
		said = claims{Name: said.Name, Username: said.Username}
		if err = info.Claims(&said); info.Subject != id.Subject {
			err = errors.New("it is about another subject")
		}
	}
	if err != nil {
		return nil, said, p.failed("reading the user's info", err)
	}
	return id, said, nil
}
