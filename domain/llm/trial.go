package llm

import (
	"context"
	"errors"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"stet/domain/workspace"
)

// Trial is how a model answered a test of its connection.
type Trial struct {
	Model      string
	Took       time.Duration
	CallsTools bool
}

var trialRequest = Request{
	Messages: []Message{{Role: User, Text: `Call the tool confirm with the word "ready".`}},
	Tools: []Tool{{Name: "confirm", Description: "Confirms that the connection works.", Schema: &jsonschema.Schema{
		Type: "object", Properties: map[string]*jsonschema.Schema{"word": {Type: "string"}}, Required: []string{"word"},
	}}},
	MaxTokens: 1024,
}

// Try makes one small call, which holds nothing of the workspace, to the model
// that an admin entered or else to that of the flags. It saves nothing.
func (s *Service) Try(ctx context.Context, caller workspace.Caller, entered Config) (Trial, error) {
	model, err := s.flagged, caller.CheckConnectModel()
	if model == nil {
		model, err = s.openEntered(ctx, caller, entered)
	}
	if err != nil {
		return Trial{}, err
	}
	began := time.Now()
	reply, err := model.Stream(ctx, trialRequest, nil)
	if errors.Is(err, errOutOfRoom) {
		err = nil // it answered, if at length
	}
	return Trial{model.Name(), time.Since(began), len(reply.ToolCalls) > 0 && reply.ToolCalls[0].Problem == ""}, err
}
