package llm

import (
	"cmp"
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// partialCall is a tool call as it arrives.
type partialCall struct {
	index     *int
	id, name  string
	arguments strings.Builder
	extra     jsontext.Value
}

// callFor finds the call that a piece belongs to, or starts one. Servers leave
// out the index, leave out the id, or give every call the same one of either.
func (a *answer) callFor(index *int, id, name, arguments string) *partialCall {
	for _, call := range slices.Backward(a.calls) {
		sameIndex := index == nil || call.index == nil || *index == *call.index
		if !sameIndex || id != "" && call.id != "" && id != call.id {
			continue
		}
		// With no id to tell them apart, a name after whole arguments starts the next call.
		mayStart := index == nil || strings.HasPrefix(arguments, "{")
		if id == "" && name != "" && call.name != "" && (name != call.name || mayStart && jsontext.Value(call.arguments.String()).IsValid()) {
			break
		}
		call.id, call.name = cmp.Or(call.id, id), cmp.Or(call.name, name)
		return call
	}
	call := &partialCall{index: index, id: id, name: name}
	a.calls = append(a.calls, call)
	return call
}

// maxCalls bounds the tool calls of one reply.
const maxCalls = 128

// checkCalls gives each call an id of its own, and checks it against its tool.
func checkCalls(calls []*partialCall, tools []Tool) []ToolCall {
	var checked []ToolCall
	taken := map[string]bool{"": true}
	for _, call := range calls {
		if taken[call.id] {
			call.id = "call_" + rand.Text()[:16]
		}
		taken[call.id] = true
		result := ToolCall{ID: call.id, Name: call.name}
		if i := slices.IndexFunc(tools, func(tool Tool) bool { return tool.Name == call.name }); i < 0 {
			result.Problem = failed("there is no tool named %.64q", call.name).Error()
			if !toolName.MatchString(call.name) {
				result.Name = "unknown" // the call goes back to the provider, which would refuse its name
			}
		} else if arguments, err := checkObject(cmp.Or(strings.TrimSpace(call.arguments.String()), "{}"), tools[i].Schema); errors.Is(err, errNoObject) {
			result.Problem = failed("the arguments of %s are not one whole JSON object", call.name).Error()
		} else if err != nil {
			result.Problem = failed("the arguments of %s do not fit the schema: %.400s", call.name, err).Error()
		} else {
			result.Arguments = arguments
		}
		checked = append(checked, result)
	}
	return checked
}

// sent is the arguments as they go back to a provider, which takes only valid JSON.
func (c ToolCall) sent() jsontext.Value {
	if len(c.Arguments) == 0 {
		return jsontext.Value("{}")
	}
	return c.Arguments
}
