package ops

import (
	"maps"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"stet/domain/review"
)

// onPage is the parameter of every operation that is about one page.
type onPage struct {
	DocumentID string `json:"document_id" jsonschema:"The id of the page."`
}

// viewing is the parameter of every read of content.
type viewing struct {
	ShadowID string `json:"shadow_id,omitempty" jsonschema:"Read the page as this open shadow of yours would leave it."`
}

// Writing holds the parameters of every write.
type Writing struct {
	DryRun          bool     `json:"dry_run,omitempty" jsonschema:"Return the changes and leave nothing behind."`
	AllowedBlockIDs []string `json:"allowed_block_ids,omitempty" jsonschema:"The only blocks that may be touched. An empty list allows nothing."`
	BaseVersion     int      `json:"base_version,omitempty" jsonschema:"The version that you read. Later edits are merged, never overwritten."`
	ShadowID        string   `json:"shadow_id,omitempty" jsonschema:"Add to this open shadow of yours, so that work on many pages is one review."`
	More            bool     `json:"more,omitempty" jsonschema:"You will add more to the shadow, which stays generating."`
}

// declare makes a write whose own parameters are the fields of P, beside some shared ones.
func declare[P any](name, description string, bind func(*call, P) (action, error), shared ...*jsonschema.Schema) *Operation {
	schema := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	own := schemaOf[P]()
	for _, part := range append([]*jsonschema.Schema{own}, shared...) {
		maps.Copy(schema.Properties, part.Properties)
		schema.Required, schema.PropertyOrder = append(schema.Required, part.Required...), append(schema.PropertyOrder, part.PropertyOrder...)
	}
	prepare := func(c *call, params Params) (action, error) {
		var p P
		if err := params.decode(&p); err != nil {
			return action{}, err
		}
		return bind(c, p)
	}
	return &Operation{Name: name, Description: description, Schema: schema, Writes: true, Returns: reflect.TypeFor[*Result](), own: own, prepare: prepare}
}

// schemaOf describes the fields of P. A field with a fixed set of values lists them in the tag enum.
func schemaOf[P any]() *jsonschema.Schema {
	schema, err := jsonschema.For[P](nil)
	if err != nil {
		panic(err)
	}
	for _, property := range schema.Properties {
		// Model providers stumble over lists of types, and null is taken as "left out" anyway.
		if len(property.Types) == 2 {
			property.Type, property.Types = property.Types[1], nil
		}
		if property.Items != nil {
			property.Items.AdditionalProperties = nil
		}
	}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[P]()) {
		for choice := range strings.FieldsSeq(field.Tag.Get("enum")) {
			property := schema.Properties[jsonName(field)]
			property.Enum = append(property.Enum, choice)
		}
	}
	return schema
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

func reads[P, R any](name, description string, read func(*call, P) (R, error), shared ...*jsonschema.Schema) *Operation {
	op := declare(name, description, func(_ *call, p P) (action, error) {
		return action{read: func(c *call) (any, error) { return read(c, p) }}, nil
	}, shared...)
	op.Writes, op.Returns = false, reflect.TypeFor[R]()
	return op
}

func edits[P any](name, description string, edit func(*editing, P) error) *Operation {
	return declare(name, description, func(_ *call, p P) (action, error) {
		return action{edit: func(e *editing) error { return edit(e, p) }}, nil
	}, schemaOf[onPage](), schemaOf[Writing]())
}

func changesPage[P any](name, description string, change func(*call, P) (review.PageChange, error), shared ...*jsonschema.Schema) *Operation {
	return declare(name, description, func(_ *call, p P) (action, error) {
		return action{page: func(c *call) (review.PageChange, error) { return change(c, p) }}, nil
	}, append(shared, schemaOf[Writing]())...)
}
