package ops

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"

	"stet/domain/fault"
)

var priorities = []string{"low", "normal", "medium", "high", "critical"}

// Params are an operation's parameters by name.
type Params map[string]jsontext.Value

// Call is an operation with its parameters.
type Call struct {
	Operation string
	Params    Params
	// Key makes a write act once, however often its caller sends it.
	Key string
}

// NewCall makes a call from a struct or map of parameters.
func NewCall(operation string, params any) Call {
	call := Call{Operation: operation}
	text, err := json.Marshal(params, jsontext.AllowInvalidUTF8(true))
	if err == nil {
		err = json.Unmarshal(text, &call.Params)
	}
	if err != nil {
		panic(err) // only a type that JSON cannot hold fails
	}
	return call
}

// Set adds a parameter.
func (c Call) Set(name string, value any) {
	maps.Copy(c.Params, NewCall("", map[string]any{name: value}).Params)
}

// MarshalJSON writes the call flat.
func (c Call) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Operation string `json:"operation"`
		Params    Params `json:",embed"`
	}{c.Operation, c.Params}, json.Deterministic(true))
}

// UnmarshalJSONFrom reads parameters from config and from beside operation. null counts as left out.
func (c *Call) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	var read struct {
		Operation string `json:"operation"`
		Config    Params `json:"config"`
		Flat      Params `json:",embed"`
	}
	if err := json.UnmarshalDecode(dec, &read); err != nil {
		return err
	}
	c.Operation, c.Params = read.Operation, Params{}
	for _, params := range []Params{read.Config, read.Flat} {
		for name, value := range params {
			if earlier, twice := c.Params[name]; twice && string(earlier) != string(value) {
				return fault.New(fault.InvalidRequest, "%.40q is given both in config and beside it; give it once", name)
			}
			if value.Kind() != 'n' {
				c.Params[name] = value
			}
		}
	}
	return nil
}

// check refuses parameters that the schema does not know, lacks, or has fixed values for.
func (p Params) check(owner string, schema *jsonschema.Schema) error {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		if schema.Properties[name] == nil {
			open := slices.DeleteFunc(slices.Clone(schema.PropertyOrder), func(known string) bool { return p[known] != nil })
			if len(open) == 0 {
				open = schema.PropertyOrder
			}
			return fault.New(fault.InvalidRequest, "%s has no parameter %.40q; %s", owner, name, advise(name, open))
		}
		var value string
		allowed := mapped(schema.Properties[name].Enum, func(choice any) string { return choice.(string) })
		if len(allowed) > 0 && (json.Unmarshal(p[name], &value) != nil || !slices.Contains(allowed, value)) {
			return fault.New(fault.InvalidRequest, "%s cannot be %.40s; %s", name, p[name], advise(value, allowed))
		}
	}
	for _, name := range schema.Required {
		if p[name] == nil || p[name].Kind() == 'n' {
			return fault.New(fault.InvalidRequest, "%s needs the parameter %s", owner, name)
		}
	}
	return nil
}

func (p Params) decode(into any) error {
	text, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return Decode(text, into)
}

// Decode reads JSON from a caller, and words its faults for them.
func Decode(text []byte, into any, options ...json.Options) error {
	err := json.Unmarshal(text, into, options...)
	if err == nil {
		return nil
	}
	if refusal := fault.From(err); refusal != nil {
		return refusal
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fault.New(fault.InvalidRequest, "the body is not valid JSON: %v, at byte %d", syntax.Err, syntax.ByteOffset)
	}
	wrong, ok := errors.AsType[*json.SemanticError](err)
	if !ok || wrong.GoType == nil {
		return fault.New(fault.InvalidRequest, "the body cannot be read: %v", err)
	}
	name := strings.ReplaceAll(strings.TrimPrefix(string(wrong.JSONPointer), "/"), "/", ".")
	if errors.Is(err, json.ErrUnknownName) {
		return fault.New(fault.InvalidRequest, "the body has an unknown field, %.80q; %s", name, advise(wrong.JSONPointer.LastToken(), fieldsOf(wrong.GoType)))
	}
	subject := any(name)
	if name == "" {
		subject = fault.Words("the body")
	}
	switch wrong.GoType.Kind() {
	case reflect.String:
		return fault.New(fault.InvalidRequest, "%.80s must be a string", subject)
	case reflect.Bool:
		return fault.New(fault.InvalidRequest, "%.80s must be true or false", subject)
	case reflect.Int:
		return fault.New(fault.InvalidRequest, "%.80s must be a whole number", subject)
	case reflect.Slice:
		return fault.New(fault.InvalidRequest, "%.80s must be a list", subject)
	default:
		return fault.New(fault.InvalidRequest, "%.80s must be an object", subject)
	}
}

func fieldsOf(t reflect.Type) []string {
	return slices.DeleteFunc(mapped(reflect.VisibleFields(t), jsonName), func(name string) bool { return name == "" || name == "-" })
}
