package step_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"stet/domain/doc"
	"stet/domain/fault"
	"stet/domain/step"
	"stet/domain/step/oracletest"
)

func TestStepsAgreeWithProseMirror(t *testing.T) {
	t.Parallel()
	applied, refused := map[string]int{}, 0
	oracletest.Run(t, "steps", func(t *testing.T, trial struct {
		Page  *doc.Node `json:"page"`
		Tries []struct {
			JSON    jsontext.Value `json:"json"`
			After   *doc.Node      `json:"after"`
			Inverse jsontext.Value `json:"inverse"`
		} `json:"tries"`
	},
	) {
		page := trial.Page
		for _, try := range trial.Tries {
			var after *doc.Node
			steps, err := step.Parse(listOf(try.JSON))
			if err == nil {
				after, err = steps.Apply(page)
			}
			if try.After == nil && fault.From(err) != nil {
				refused++
				continue
			}
			if try.After == nil || err != nil || !after.Equal(try.After) {
				t.Fatalf("%s\non   %s\ngot  %s, %v\nwant %s", try.JSON, show(page), show(after), err, show(try.After))
			}
			wantSteps(t, step.List{steps[0].Invert(page)}, parse(t, string(listOf(try.Inverse))))
			wantSteps(t, parse(t, string(steps.AppendJSON(nil))), steps)
			applied[fmt.Sprintf("%T", steps[0])]++
			page = after
		}
	})
	t.Logf("applied %v, refused %d", applied, refused)
	if len(applied) != 8 || refused == 0 {
		t.Error("the trials missed a kind of step, or had no refusal")
	}
}

// What Go writes is read by the browser, so it must be ProseMirror's JSON but for the defaults that it leaves out.
func TestJSONAgreesWithProseMirror(t *testing.T) {
	t.Parallel()
	oracletest.Run(t, "json", func(t *testing.T, trial struct {
		Steps step.List      `json:"steps"`
		Brief jsontext.Value `json:"brief"`
	},
	) {
		got := jsontext.Value(trial.Steps.AppendJSON(nil))
		if got.Canonicalize() != nil || trial.Brief.Canonicalize() != nil || !slices.Equal(got, trial.Brief) {
			t.Errorf("got  %s\nwant %s", got, trial.Brief)
		}
	})
}

func TestRebaseAgreesWithProseMirror(t *testing.T) {
	t.Parallel()
	kept, dropped := 0, 0
	oracletest.Run(t, "rebase", func(t *testing.T, trial struct {
		Page    *doc.Node `json:"page"`
		Steps   step.List `json:"steps"`
		Commits []struct {
			Steps    step.List `json:"steps"`
			Landings [2][]int  `json:"landings"`
			Rebased  step.List `json:"rebased"`
			After    *doc.Node `json:"after"`
		} `json:"commits"`
	},
	) {
		page, steps := trial.Page, trial.Steps
		for _, commit := range trial.Commits {
			mapping := commit.Steps.Mapping()
			for side, landings := range commit.Landings {
				for pos, want := range landings {
					if got := mapping.Map(pos, step.Side(side)); got != want {
						t.Fatalf("%d on side %d landed on %d, not %d, over %s", pos, side, got, want, commit.Steps.AppendJSON(nil))
					}
				}
			}
			page = apply(t, page, commit.Steps...)
			var after *doc.Node
			steps, after = step.Rebase(steps, commit.Steps, page)
			wantSteps(t, steps, commit.Rebased)
			wantPage(t, after, commit.After)
			if err := after.Check(); err != nil {
				t.Fatal(err)
			}
		}
		kept, dropped = kept+len(steps), dropped+len(trial.Steps)-len(steps)
	})
	t.Logf("kept %d steps, dropped %d", kept, dropped)
	if kept == 0 || dropped == 0 {
		t.Error("the trials must both keep and drop steps")
	}
}

func listOf(one []byte) []byte { return fmt.Appendf(nil, "[%s]", one) }
