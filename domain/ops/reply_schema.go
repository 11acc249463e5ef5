package ops

import (
	"reflect"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"

	"stet/domain/review"
	"stet/domain/store"
)

// ReplySchema describes the JSON that a type is sent as. Later versions may add fields.
func ReplySchema(t reflect.Type) *jsonschema.Schema {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == reflect.TypeFor[review.Shadow]() {
		t = reflect.TypeFor[review.ShadowJSON]()
	}
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[store.Time]():     {Type: "string", Format: "date-time"},
		reflect.TypeFor[jsontext.Value](): {},
	}})
	if err != nil {
		panic(err)
	}
	loosen(schema)
	return schema
}

func loosen(schema *jsonschema.Schema) {
	if schema.Properties != nil {
		schema.AdditionalProperties = nil
	}
	for _, property := range schema.Properties {
		loosen(property)
	}
	if schema.Items != nil {
		schema.Type, schema.Types = "array", nil // an empty list is sent as [], never null
		loosen(schema.Items)
	}
}
