// Package ops owns the table of operations and their one executor. The JSON
// API, the assistant and every other caller reach pages through it, so none has
// a way around switches, permissions, scope or review.
//
// It may import the pure packages, store, workspace, live, search and review.
package ops

import (
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"stet/domain/fault"
	"stet/domain/review"
	"stet/domain/workspace"
)

// Operation is one thing that a caller can ask for.
type Operation struct {
	Name        string             `json:"name"`
	Description string             `json:"description"`
	Schema      *jsonschema.Schema `json:"input_schema"`
	Writes      bool               `json:"-"`

	own *jsonschema.Schema // without the shared parameters, which a batch gives once for all
	// prepare reads the parameters, before any work is done.
	prepare func(*call, Params) (action, error)
}

// action is an operation with its parameters read. One field is set.
type action struct {
	read func(*call) (any, error)
	edit func(*editing) error
	page func(*call) (review.PageChange, error)
}

// table is filled in init, as batch_ops looks up its own entries.
var table []*Operation

func init() {
	table = []*Operation{
		query, formatForLLM, documentInfo, listDocuments, searchDocuments, diffDocument, exportDocument,
		create, importDocument, createBlock, updateBlock, replaceText, deleteBlock, moveBlock, batchOps, markdownEdit,
		renameDocument, moveDocument, duplicateDocument, deleteDocument, restoreVersion, completeShadow,
	}
}

// Offered lists the operations that a caller may use.
func Offered(caller workspace.Caller) []*Operation {
	return slices.DeleteFunc(slices.Clone(table), func(op *Operation) bool { return op.checkAllowed(caller) != nil })
}

// Writes lists the operations that have a switch.
func Writes() []*Operation {
	return slices.DeleteFunc(slices.Clone(table), func(op *Operation) bool { return !op.Writes })
}

// CheckSwitches refuses a list of switches that names anything but a write.
func CheckSwitches(names []string) error {
	writes := namesOf(func(op *Operation) bool { return op.Writes })
	for _, name := range names {
		if name != workspace.AllWrites && !slices.Contains(writes, name) {
			return fault.New(fault.InvalidRequest, "%.40q is no write operation; choose from %s, or all", name, strings.Join(writes, ", "))
		}
	}
	return nil
}

func namesOf(keep func(*Operation) bool) (names []string) {
	for _, op := range table {
		if keep(op) {
			names = append(names, op.Name)
		}
	}
	return names
}

func lookUp(name string) (*Operation, error) {
	for _, op := range table {
		if op.Name == name {
			return op, nil
		}
	}
	return nil, fault.New(fault.InvalidRequest, "there is no operation %.40q; set operation to one of %s",
		name, strings.Join(namesOf(func(*Operation) bool { return true }), ", "))
}

func (op *Operation) checkAllowed(caller workspace.Caller) error {
	if !op.Writes {
		return nil
	}
	if err := checkSwitch(caller, op.Name); err != nil {
		return err
	}
	return caller.CheckEdit()
}

func checkSwitch(caller workspace.Caller, name string) error {
	if caller.SwitchedOn(name) {
		return nil
	}
	return fault.New(fault.OperationDisabled, "%s is switched off for %s; ask %s to allow it", name, caller.Agent.Name, caller.Member.Name)
}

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

// declare makes an operation whose own parameters are the fields of P, beside some shared ones.
func declare[P any](name, description string, writes bool, bind func(*call, P) (action, error), shared ...*jsonschema.Schema) *Operation {
	schema := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	own := schemaOf[P]()
	for _, part := range append([]*jsonschema.Schema{own}, shared...) {
		maps.Copy(schema.Properties, part.Properties)
		schema.Required, schema.PropertyOrder = append(schema.Required, part.Required...), append(schema.PropertyOrder, part.PropertyOrder...)
	}
	return &Operation{Name: name, Description: description, Schema: schema, Writes: writes, own: own, prepare: func(c *call, params Params) (action, error) {
		var p P
		if err := params.decode(&p); err != nil {
			return action{}, err
		}
		return bind(c, p)
	}}
}

func schemaOf[P any]() *jsonschema.Schema {
	schema, err := jsonschema.For[P](nil)
	if err != nil {
		panic(err)
	}
	for name, property := range schema.Properties {
		// Model providers stumble over lists of types, and null is taken as "left out" anyway.
		if len(property.Types) == 2 {
			property.Type, property.Types = property.Types[1], nil
		}
		for _, choice := range choices[name] {
			property.Enum = append(property.Enum, choice)
		}
	}
	return schema
}

func reads[P any](name, description string, read func(*call, P) (any, error), shared ...*jsonschema.Schema) *Operation {
	return declare(name, description, false, func(_ *call, p P) (action, error) {
		return action{read: func(c *call) (any, error) { return read(c, p) }}, nil
	}, shared...)
}

func edits[P any](name, description string, edit func(*editing, P) error) *Operation {
	return declare(name, description, true, func(_ *call, p P) (action, error) {
		return action{edit: func(e *editing) error { return edit(e, p) }}, nil
	}, schemaOf[onPage](), schemaOf[Writing]())
}

func changesPage[P any](name, description string, change func(*call, P) (review.PageChange, error), shared ...*jsonschema.Schema) *Operation {
	return declare(name, description, true, func(_ *call, p P) (action, error) {
		return action{page: func(c *call) (review.PageChange, error) { return change(c, p) }}, nil
	}, append(shared, schemaOf[Writing]())...)
}
