package web

import (
	"cmp"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"stet/domain/backup"
	"stet/domain/store"
)

// observer counts and logs requests. It knows them by their route's pattern, as paths and queries hold keys.
type observer struct {
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
	logAll   bool
}

func newObserver(logAll bool) *observer {
	o := &observer{registry: prometheus.NewRegistry(), logAll: logAll}
	o.requests = promauto.With(o.registry).NewCounterVec(
		prometheus.CounterOpts{Name: "stet_requests_total", Help: "Requests that have ended."}, []string{"route", "status"})
	o.seconds = promauto.With(o.registry).NewHistogramVec(prometheus.HistogramOpts{
		Name: "stet_request_seconds", Help: "How long requests took, sockets aside.", Buckets: prometheus.ExponentialBuckets(0.001, 4, 8),
	}, []string{"route"})
	return o
}

func (o *observer) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		id, began := store.NewID(), time.Now()
		c.Response().Header().Set(echo.HeaderXRequestID, id)
		if err := next(c); err != nil {
			c.Error(err) // now, so that the status is known
		}
		pattern, status, took := cmp.Or(c.Path(), "none"), c.Response().Status, time.Since(began)
		o.requests.WithLabelValues(pattern, strconv.Itoa(status)).Inc()
		if status != http.StatusSwitchingProtocols {
			o.seconds.WithLabelValues(pattern).Observe(took.Seconds())
		}
		if o.logAll {
			slog.Info("request", "request", id, "method", c.Request().Method, "route", pattern, "status", status,
				"ms", float64(took.Microseconds())/1000, "bytes", c.Response().Size)
		}
		return nil
	}
}

// Metrics is a handler of its own, for an address that the public cannot reach. Call it once.
func (s *Site) Metrics(daily backup.Daily) http.Handler {
	registry, made := s.observer.registry, promauto.With(s.observer.registry)
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	gauge := func(name, help string, read func() int64) {
		made.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	counter := func(name, help string, read func() int64) {
		made.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	gauge("stet_pages_in_memory", "Pages that are in use, or lately were.", func() int64 { return int64(s.handlers.Live.Load().Pages) })
	gauge("stet_sockets", "Editors that are connected.", func() int64 { return int64(s.handlers.Live.Load().Editors) })
	counter("stet_writes_total", "Writes to the database.", s.database.Counts.Writes.Load)
	counter("stet_transactions_total", "Transactions, which writes share.", s.database.Counts.Transactions.Load)
	counter("stet_failed_transactions_total", "Transactions that did not reach the disk.", s.database.Counts.Failures.Load)
	counter("stet_raced_writes_total", "Writes that were made again, as another came first.", s.database.Counts.Races.Load)
	gauge("stet_last_backup_timestamp_seconds", "When the newest daily backup was written; 0 if none was.", func() int64 { return daily.Latest().Unix() })
	gauge("stet_disk_free_bytes", "Room that is left for the data folder.", func() int64 {
		free, _ := store.FreeSpace(daily.Data.Dir) // a disk that does not answer has none
		return free
	})
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	return mux
}
