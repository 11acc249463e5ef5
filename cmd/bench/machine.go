package main

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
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
	return fmt.Sprintf("%d cores of %s, %s, %s; %d Markdown files.",
		runtime.NumCPU(), processor, runtime.GOOS, runtime.Version(), len(b.library))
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

// residentMiB is the memory that a process holds now.
func residentMiB(pid int) (float64, error) {
	sizes, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	if err != nil {
		return 0, fmt.Errorf("reading the server's memory, which needs Linux: %w", err)
	}
	var all, resident int
	_, err = fmt.Sscan(string(sizes), &all, &resident)
	return float64(resident*os.Getpagesize()) / (1 << 20), err
}
