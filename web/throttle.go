package web

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"stet/domain/fault"
	"stet/domain/throttle"
	"stet/handlers"
	"stet/views/route"
)

// DefaultRequestRate is how many requests a member may make in a minute, all their browsers and tokens together.
const DefaultRequestRate = 60_000

// unthrottled routes cost next to nothing, and a screen or a monitor needs them whoever else shares its address.
var unthrottled = map[route.Route]bool{route.Asset: true, route.Health: true}

// requestRates counts a member's requests by who they are, so that nobody else can use up their
// turns. Those of a stranger count against their address, which has a tenth as many.
type requestRates struct {
	perMinute          int
	members, byAddress *throttle.Throttle
}

func newRequestRates(perMinute int) requestRates {
	return requestRates{perMinute, perMinuteOf(perMinute), perMinuteOf(perMinute / 10)}
}

func perMinuteOf(turns int) *throttle.Throttle {
	return throttle.New(turns, time.Minute/time.Duration(turns))
}

const countedKey = "counted"

// count stands after a route's guard.
func (r requestRates) count(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := r.take(c); err != nil {
			return err
		}
		return next(c)
	}
}

// countRefused stands before all guards, for the requests that never get past one.
func (r requestRates) countRefused(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		err := next(c)
		if c.Get(countedKey) == nil && err != nil {
			return cmp.Or(r.take(c), err)
		}
		return err
	}
}

func (r requestRates) take(c echo.Context) error {
	if c.Set(countedKey, true); unthrottled[route.Route(c.Path())] {
		return nil
	}
	turns, key, limit := r.members, handlers.MemberID(c), r.perMinute
	if key == "" {
		turns, key, limit = r.byAddress, handlers.Network(c), limit/10
	}
	if _, wait := turns.Take(key); wait > 0 {
		c.Response().Header().Set("Retry-After", strconv.Itoa(throttle.Seconds(wait)))
		return fault.New(fault.RateLimited, "the server takes at most %d requests a minute from you; slow down", limit)
	}
	return nil
}

// senderAddress believes X-Forwarded-For only as far back as it was written by the proxies that are named.
func senderAddress(proxies []string) (echo.IPExtractor, error) {
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		proxy = strings.TrimSpace(proxy)
		if address, err := netip.ParseAddr(proxy); err == nil {
			proxy = netip.PrefixFrom(address, address.BitLen()).String()
		}
		_, network, err := net.ParseCIDR(proxy)
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxy takes an address or a range, such as 127.0.0.1 or 10.0.0.0/8, not %q", proxy)
		}
		trust = append(trust, echo.TrustIPRange(network))
	}
	return echo.ExtractIPFromXFFHeader(trust...), nil
}
