package views

import (
	"cmp"
	"context"
	"strings"
)

// A browser names those that it descends from as well, so the more particular signs come first.
var (
	browserSigns = [][2]string{
		{"MicroMessenger/", "WeChat"}, {"Edg", "Edge"}, {"OPR/", "Opera"}, {"Firefox/", "Firefox"}, {"FxiOS/", "Firefox"},
		{"Chrome/", "Chrome"}, {"CriOS/", "Chrome"}, {"Safari/", "Safari"},
	}
	systemSigns = [][2]string{
		{"iPhone", "iPhone"}, {"iPad", "iPad"}, {"Android", "Android"}, {"Windows", "Windows"}, {"CrOS", "ChromeOS"}, {"Macintosh", "macOS"}, {"Linux", "Linux"},
	}
)

func named(userAgent string, signs [][2]string) string {
	for _, sign := range signs {
		if strings.Contains(userAgent, sign[0]) {
			return sign[1]
		}
	}
	return ""
}

// deviceName helps a member to know their own sessions. It rests on what the browser says of itself.
func deviceName(ctx context.Context, userAgent string) string {
	browser, system := named(userAgent, browserSigns), named(userAgent, systemSigns)
	if browser == "" || system == "" {
		return cmp.Or(shortened(userAgent, 40), t(ctx, "Unknown browser"))
	}
	return t(ctx, "%s on %s", browser, system)
}

func deviceIcon(userAgent string) string {
	if strings.Contains(userAgent, "Mobile") {
		return "smartphone"
	}
	return "monitor"
}
