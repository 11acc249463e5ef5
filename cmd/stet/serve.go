package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"stet/domain/llm"
	"stet/domain/store"
	"stet/web"
)

// drainTime is how long requests may take to finish once the server is told to stop.
const drainTime = 10 * time.Second

// stopTime is how long stopping may take in all. Ending short is safe, as what was acknowledged is on disk.
const stopTime = 2 * drainTime

// maxHeaders bounds a request's address and headers together.
const maxHeaders = 128 << 10

type serveCmd struct {
	Addr       string    `help:"The address to listen on." default:"127.0.0.1:8080"`
	Folder     dataFlags `embed:""`
	BaseURL    string    `help:"The address that people use, if it is not --addr; behind a TLS proxy, its https address." placeholder:"URL"`
	Secret     string    `help:"The key for cookies and stored keys. By default one is made once, in the data folder. Servers that share a database need the same."`
	ReviewDays float64   `help:"How many days staged changes wait for review before they expire." default:"14"`
	Door       doorFlags `embed:""`

	Upkeep upkeepFlags `embed:"" group:"Backups, logs and metrics"`

	ModelURL      string        `help:"The address of the model's API; if it is OpenAI-compatible, it ends in /v1. A model given here wins over Settings." placeholder:"URL"`
	Model         string        `help:"The model's name at its provider." placeholder:"NAME"`
	ModelKey      string        `help:"The key for the model's API. Other users of the machine can see flags, so prefer the variable." placeholder:"KEY"`
	ModelProvider string        `help:"One of ${providers}. By default the one whose address --model-url is." placeholder:"NAME"`
	ModelTimeout  time.Duration `help:"How long the model's server may stay silent." default:"2m"`
	ModelContext  int           `help:"How many tokens the model holds, its reply included. Long pages are cut to fit." default:"16384" placeholder:"TOKENS"`
	RunTime       time.Duration `help:"How long one run of the assistant may take. A slow local model may need more." default:"10m"`
}

func (c *serveCmd) Run(ctx context.Context) error {
	if !(c.ReviewDays > 0 && c.ReviewDays <= 36500) {
		return errors.New("--review-days must be above 0 and at most 36500")
	}
	if c.ModelContext < 2048 {
		return errors.New("--model-context must be at least 2048")
	}
	if c.ModelTimeout <= 0 {
		return errors.New("--model-timeout must be above 0, such as 90s")
	}
	if c.RunTime <= 0 {
		return errors.New("--run-time must be above 0, such as 10m")
	}
	c.Upkeep.startLog()
	context.AfterFunc(ctx, func() {
		time.Sleep(stopTime)
		slog.Error("stopping without the work that is left, as the database or the disk does not answer")
		os.Exit(1)
	})
	return c.Folder.through(ctx, store.Own, func(db *store.DB) error {
		listener, err := net.Listen("tcp", c.Addr)
		if err != nil {
			return fmt.Errorf("%w; choose another address with --addr", err)
		}
		defer listener.Close()
		return c.serve(ctx, db, listener)
	})
}

func (c *serveCmd) serve(ctx context.Context, db *store.DB, listener net.Listener) (err error) {
	config := web.Config{
		BaseURL: cmp.Or(c.BaseURL, ownURL(listener)), Secret: strings.TrimSpace(c.Secret), ShadowLife: time.Duration(c.ReviewDays * float64(24*time.Hour)),
		Model:        llm.Config{Provider: c.ModelProvider, URL: c.ModelURL, Model: c.Model, Key: c.ModelKey, Timeout: c.ModelTimeout},
		ModelContext: c.ModelContext, RunTime: c.RunTime, LogRequests: c.Upkeep.LogRequests,
	}
	if err := c.Door.configure(&config); err != nil {
		return err
	}
	if config.Secret == "" {
		if config.Secret, err = store.Secret(c.Folder.Data); err != nil {
			return err
		}
	}
	site, err := web.New(db, config)
	if err != nil {
		return err
	}
	stopUpkeep, err := c.Upkeep.start(ctx, c.Folder.place(), db, site)
	if err != nil {
		site.Close()
		return err
	}
	defer stopUpkeep()
	link, err := site.SetUpLink(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("Stet is serving at %s\n", config.BaseURL)
	if link != "" {
		fmt.Printf("\nOpen this link to make the admin and the workspace:\n\n  %s\n\n", link)
	}

	server := &http.Server{Handler: site, ReadHeaderTimeout: 30 * time.Second, MaxHeaderBytes: maxHeaders, IdleTimeout: 2 * time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	draining, cancel := context.WithTimeout(context.Background(), drainTime)
	defer cancel()
	server.RegisterOnShutdown(site.HangUp)
	if server.Shutdown(draining) != nil {
		_ = server.Close()
	}
	site.Close()
	return err
}

func ownURL(listener net.Listener) string {
	if address, ok := listener.Addr().(*net.TCPAddr); ok && address.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", address.Port)
	}
	return "http://" + listener.Addr().String()
}
