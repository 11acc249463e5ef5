package llm

import (
	"bytes"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// readEvent reads the data of one event of a stream, which may be blank.
func readEvent(data []byte, event any) error {
	if len(bytes.TrimSpace(data)) > 0 && json.Unmarshal(data, event, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)) != nil {
		return errGarbled
	}
	return nil
}

type object = map[string]any

// encode writes values that were built here or read from JSON, which cannot fail.
// Keys are in a fixed order, so that a provider can reuse its work on a prompt's start.
func encode(value any) jsontext.Value {
	text, err := json.Marshal(value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err)
	}
	return text
}
