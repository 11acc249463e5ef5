package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by `make dist`. Without it, Go names the build from the checkout.
var release string

func version() string {
	build, _ := debug.ReadBuildInfo() // always there in a module
	return fmt.Sprintf("stet %s (%s, %s/%s)", cmp.Or(release, build.Main.Version), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
