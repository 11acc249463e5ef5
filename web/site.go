// Package web owns the site as a whole: its route table, middleware and cookies.
//
// It may import handlers, views, static and the domain.
package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"stet/domain/assistant"
	"stet/domain/comment"
	"stet/domain/live"
	"stet/domain/llm"
	"stet/domain/ops"
	"stet/domain/public"
	"stet/domain/review"
	"stet/domain/search"
	"stet/domain/sso"
	"stet/domain/store"
	"stet/domain/transfer"
	"stet/domain/transfer/export"
	"stet/domain/transfer/feed"
	"stet/domain/workspace"
	"stet/handlers"
	"stet/views"
	"stet/views/route"
)

// Config is how a site is set up.
type Config struct {
	BaseURL    string // the address that people use
	Secret     string // signs and encrypts cookies, and encrypts stored keys
	ShadowLife time.Duration
	Model      llm.Config // if set, the model of every workspace, whatever Settings say
	// ModelContext is how many tokens the model holds. 0 means assistant.DefaultContext.
	ModelContext int
	RunTime      time.Duration // 0 means assistant.DefaultRunTime
	LogRequests  bool          // all of them, not only those that fail

	OIDC           sso.Config
	TrustedProxies []string // addresses and ranges whose X-Forwarded-For counts
	RequestRate    int      // a member's requests in a minute; 0 means DefaultRequestRate
}

// Site serves one database.
type Site struct {
	http.Handler

	handlers *handlers.Handlers
	observer *observer
	database *store.DB
	baseURL  string
	stop     context.CancelFunc
}

// New puts a site together.
func New(db *store.DB, config Config) (*Site, error) {
	base, err := url.Parse(config.BaseURL)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" || strings.Trim(base.Path, "/") != "" {
		return nil, fmt.Errorf("the base URL must be a scheme and host, such as https://wiki.example.org, not %q", config.BaseURL)
	}
	site := &Site{baseURL: base.Scheme + "://" + base.Host, database: db, observer: newObserver(config.LogRequests)}
	h := &handlers.Handlers{
		Workspace: workspace.New(db), Live: live.New(db),
		Cookies: newCookies(config.Secret, base.Scheme == "https"), BaseURL: site.baseURL, PublicHost: base.Host,
	}
	sender, err := senderAddress(config.TrustedProxies)
	if err != nil {
		return nil, err
	}
	if h.Provider, err = sso.New(config.OIDC, site.baseURL+route.ProviderReturn.URL()); err != nil {
		return nil, err
	}
	if h.Models, err = llm.New(db, config.Secret, config.Model); err != nil {
		return nil, err
	}
	if err := db.CheckSameSecret(context.Background(), config.Secret); err != nil {
		return nil, err
	}
	if h.SetUpKey, err = db.Agree(context.Background(), "set-up key", func() (string, error) { return rand.Text(), nil }); err != nil {
		return nil, err
	}
	h.Serving, site.stop = context.WithCancel(context.Background())
	h.Live.Share(h.Serving)
	if h.Search, err = search.Open(context.Background(), db, h.Workspace, h.Live); err != nil {
		return nil, err
	}
	h.Feed = feed.New(db, h.Workspace, h.Live, site.baseURL)
	h.Public = public.New(h.Workspace, h.Live, public.Addresses{Host: base.Host, Page: views.PublicPageURL, File: views.PublicFileURL})
	h.Comments = comment.New(db, h.Workspace, h.Live)
	h.Review = review.New(db, h.Workspace, h.Live, cmp.Or(config.ShadowLife, review.DefaultShadowLife))
	h.Export = &export.Service{Workspace: h.Workspace, Live: h.Live, Comments: h.Comments, BaseURL: site.baseURL, Draw: views.DrawExported}
	h.Executor = ops.New(db, h.Workspace, h.Live, h.Search, h.Comments, h.Review, func(id string) string { return site.baseURL + route.Review.URL(id) })
	h.Imports = transfer.New(h.Serving, transfer.Parts{DB: db, Workspace: h.Workspace, Live: h.Live, Review: h.Review, Executor: h.Executor})
	endAbandoned(db, h)
	h.Assistant = assistant.New(h.Serving, assistant.Parts{
		DB: db, Workspace: h.Workspace, Live: h.Live, Comments: h.Comments, Review: h.Review, Executor: h.Executor, Models: h.Models, Context: config.ModelContext, RunTime: config.RunTime,
	})

	guard, err := guardRequests(site.baseURL)
	if err != nil {
		return nil, err
	}
	e := echo.New()
	e.HTTPErrorHandler = handlers.Fail
	e.IPExtractor = sender
	e.Use(site.observer.observe, recoverPanics, catchUp(db), h.ApplyPreferences, guard)
	rates := newRequestRates(cmp.Or(config.RequestRate, DefaultRequestRate))
	e.Use(rates.countRefused)
	addRoutes(e, h, rates)
	site.Handler, site.handlers = e, h
	return site, nil
}

// SetUpLink returns the link that makes the first member, or nothing if there is one already.
func (s *Site) SetUpLink(ctx context.Context) (string, error) {
	if isSetUp, err := s.handlers.Workspace.HasMembers(ctx); isSetUp || err != nil {
		return "", err
	}
	return s.baseURL + route.SetUp.URL(s.handlers.SetUpKey), nil
}

// HangUp closes sockets and answers those who wait for a review, so that the server can drain.
func (s *Site) HangUp() { s.stop() }

// Close returns once the runs that are under way have ended.
func (s *Site) Close() {
	s.stop()
	s.handlers.Assistant.Wait()
	s.handlers.Imports.Wait()
	if err := s.handlers.Search.Close(); err != nil {
		slog.Error("closing the search index failed", "error", err)
	}
}
