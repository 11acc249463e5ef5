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
	"path/filepath"
	"sync"
	"time"

	"stet/domain/backup"
	"stet/domain/store"
	"stet/web"
)

// upkeepFlags set what a server does beside serving.
type upkeepFlags struct {
	Backups     string `help:"The folder for daily backups. By default it is in the data folder; another disk is safer." type:"path" placeholder:"DIR"`
	KeepBackups int    `help:"How many daily backups to keep. 0 takes none." default:"7"`
	LogFormat   string `help:"text or json." enum:"text,json" default:"text"`
	LogRequests bool   `help:"Log every request, not only those that fail."`
	MetricsAddr string `help:"Serve Prometheus metrics at /metrics on this address, such as 127.0.0.1:9090." placeholder:"ADDR"`
}

func (f upkeepFlags) startLog() {
	var handler slog.Handler = slog.NewTextHandler(os.Stderr, nil)
	if f.LogFormat == "json" {
		handler = slog.NewJSONHandler(os.Stderr, nil)
	}
	slog.SetDefault(slog.New(handler))
}

// start begins the daily backups and serves the metrics, until stop.
func (f upkeepFlags) start(ctx context.Context, data store.Place, db *store.DB, site *web.Site) (stop func(), err error) {
	if f.KeepBackups < 0 {
		return nil, errors.New("--keep-backups must be 0 or more")
	}
	daily := backup.Daily{Data: data, Folder: cmp.Or(f.Backups, filepath.Join(data.Dir, store.BackupsFolder)), Keep: f.KeepBackups}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	if f.MetricsAddr != "" {
		listener, err := net.Listen("tcp", f.MetricsAddr)
		if err != nil {
			cancel()
			return nil, fmt.Errorf("%w; choose another address with --metrics-addr", err)
		}
		slog.Info("serving metrics", "url", ownURL(listener)+"/metrics")
		server := &http.Server{Handler: site.Metrics(daily), ReadHeaderTimeout: 30 * time.Second}
		context.AfterFunc(ctx, func() { _ = server.Close() })
		running.Go(func() { _ = server.Serve(listener) })
	}
	if daily.Keep > 0 {
		running.Go(func() { daily.Run(ctx, db) })
	}
	return func() { cancel(); running.Wait() }, nil
}
