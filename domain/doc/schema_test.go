package doc

import (
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
)

// Marks.With drops only a mark of the same type, where the editor drops all that the new one excludes.
func TestMarksExcludeOnlyThemselves(t *testing.T) {
	var schema struct {
		Marks []struct {
			Name     string   `json:"name"`
			Excludes []string `json:"excludes"`
		} `json:"marks"`
	}
	if err := json.Unmarshal(schemaJSON, &schema); err != nil || len(schema.Marks) == 0 {
		t.Fatalf("found %d marks: %v", len(schema.Marks), err)
	}
	for _, mark := range schema.Marks {
		if !slices.Equal(mark.Excludes, []string{mark.Name}) {
			t.Errorf("%s excludes %v", mark.Name, mark.Excludes)
		}
	}
}

func TestEveryBlockHasAnIDAndANameInTheAPI(t *testing.T) {
	for name, nodeType := range types {
		isBlock := Doc.Start.Next(nodeType) != nil || nodeType == TableRow
		if !isBlock {
			continue
		}
		if nodeType.hasID == nodeType.IsWrapper() {
			t.Errorf("%s must either carry an id or have a lead that does", name)
		}
		if blockType := New(nodeType, nil).BlockType(); !slices.Contains(BlockTypes(), blockType) {
			t.Errorf("%s has the block type %q, which BlockTypes lacks", name, blockType)
		}
	}
}
