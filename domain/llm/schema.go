package llm

import (
	"errors"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"
)

// flatten keeps the part of a schema that every provider takes. Calls are
// still checked against all of it.
func flatten(schema *jsonschema.Schema) *jsonschema.Schema {
	if schema == nil {
		schema = &jsonschema.Schema{Type: "object"}
	}
	flat := &jsonschema.Schema{
		Type: schema.Type, Description: schema.Description, Enum: schema.Enum, Required: schema.Required,
		MinItems: schema.MinItems, MaxItems: schema.MaxItems, PropertyOrder: schema.PropertyOrder,
	}
	if i := slices.IndexFunc(schema.Types, func(name string) bool { return name != "null" }); i >= 0 {
		flat.Type = schema.Types[i]
	}
	if schema.Const != nil {
		flat.Enum = []any{*schema.Const}
	}
	if schema.Items != nil {
		flat.Items = flatten(schema.Items)
	}
	if flat.Type == "object" {
		flat.Properties = map[string]*jsonschema.Schema{}
		for name, property := range schema.Properties {
			flat.Properties[name] = flatten(property)
		}
	}
	return flat
}

var errNoObject = errors.New("not one whole JSON object")

// checkObject returns text if it is a JSON object that fits the schema.
func checkObject(text string, schema *jsonschema.Schema) (jsontext.Value, error) {
	var value object
	if json.Unmarshal([]byte(text), &value) != nil || value == nil {
		return nil, errNoObject
	}
	if schema == nil {
		return jsontext.Value(text), nil
	}
	resolved, err := schema.Resolve(nil)
	if err == nil {
		err = resolved.Validate(value)
	}
	if err != nil {
		return nil, err
	}
	return jsontext.Value(text), nil
}
