package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// setting says what the figures were taken on.
func (b *bench) setting() string {
	processor := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo") // not every processor names itself
	if model := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); model != nil {
		processor = string(model[1])
	}
	rounds := "all rounds"
	if b.Quick {
		rounds = "the fewer rounds of `QUICK=1`"
	}
	return fmt.Sprintf("%d cores of %s, %s, %s; %d Markdown files; one run with %s.",
		runtime.NumCPU(), processor, runtime.GOOS, runtime.Version(), len(b.library), rounds)
}

// cpuTime is what all threads of a process have used so far.
func cpuTime(pid int) (time.Duration, error) {
	var used unix.Timespec
	// This is the clock that clock_getcpuclockid(3) names on Linux.
	if err := unix.ClockGettime(int32(^pid<<3|2), &used); err != nil {
		return 0, fmt.Errorf("reading the server's CPU time, which needs Linux: %w", err)
	}
	return time.Duration(used.Nano()), nil
}

// memoryMiB reads one of a process's sizes: VmRSS is resident now, VmHWM at its peak, and RssAnon apart from files.
func memoryMiB(pid int, size string) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	match := regexp.MustCompile(size + `:\s*(\d+) kB`).FindSubmatch(status)
	if match == nil {
		return 0, errors.Join(errors.New("reading the server's memory needs Linux"), err)
	}
	kibibytes, err := strconv.ParseFloat(string(match[1]), 64)
	return kibibytes / 1024, err
}
