// Package oracletest runs web/oracle, which asks the editor's own libraries what
// the right answer is for random pages and steps.
//
// It is for tests, and imports nothing of Stet's.
package oracletest

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"github.com/go-json-experiment/json"
)

var count = flag.Int("trials", 200, "how many trials of each kind to compare with ProseMirror")

// Run checks each trial of a kind in a subtest named by its number, and stops at the first that fails.
func Run[Trial any](t *testing.T, kind string, check func(t *testing.T, trial Trial)) {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	web := filepath.Join(filepath.Dir(here), "../../../web")
	if _, err := os.Stat(filepath.Join(web, "node_modules")); os.IsNotExist(err) {
		t.Skip("the comparison with ProseMirror needs web/node_modules: run `npm ci` in web")
	}
	// The test cache notices only the files that this process looks at.
	for _, pattern := range []string{"oracle/*", "client/schema/*", "package-lock.json"} {
		inputs, _ := filepath.Glob(filepath.Join(web, pattern))
		for _, input := range inputs {
			_, _ = os.Stat(input)
		}
	}
	bundle := filepath.Join(t.TempDir(), "oracle.cjs")
	output(t, filepath.Join(web, "node_modules/.bin/esbuild"), filepath.Join(web, "oracle/main.ts"),
		"--bundle", "--platform=node", "--log-level=warning", "--outfile="+bundle)

	number := 0
	for line := range bytes.Lines(output(t, "node", bundle, kind, strconv.Itoa(*count))) {
		number++
		var trial Trial
		if err := json.Unmarshal(line, &trial); err != nil {
			t.Fatalf("trial %d: %v", number, err)
		}
		if !t.Run(strconv.Itoa(number), func(t *testing.T) { check(t, trial) }) {
			t.FailNow()
		}
	}
	if number != *count {
		t.Fatalf("the oracle made %d trials of %d", number, *count)
	}
}

func output(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stderr = t.Output()
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v", program, err)
	}
	return out
}
