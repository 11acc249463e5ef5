package route

import (
	"os"
	"regexp"
	"testing"
)

func TestScriptsKnowRoutesByTheSameNamesAndPatterns(t *testing.T) {
	named, err := os.ReadFile("route.go")
	if err != nil {
		t.Fatal(err)
	}
	script, err := os.ReadFile("../../web/client/routes.ts")
	routes := regexp.MustCompile(`(\w+): ("/.*"),`).FindAllStringSubmatch(string(script), -1)
	if len(routes) == 0 {
		t.Fatalf("routes.ts lists no route: %v", err)
	}
	for _, r := range routes {
		if !regexp.MustCompile(`\b` + r[1] + ` +Route = ` + regexp.QuoteMeta(r[2])).Match(named) {
			t.Errorf("there is no route %s with the pattern %s", r[1], r[2])
		}
	}
}
