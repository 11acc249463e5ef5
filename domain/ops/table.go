// Package ops owns the table of operations and their one executor. The JSON
// API, the assistant and every other caller reach pages through it, so none has
// a way around switches, permissions, scope or review.
//
// It may import the pure packages, store, throttle, workspace, live, comment, search and review.
package ops

import (
	"reflect"
	"slices"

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
	Returns     reflect.Type       `json:"-"`

	own *jsonschema.Schema // without the shared parameters, which a batch gives once for all
	// forPeople marks a write that no agent may use, so it has no switch.
	forPeople bool
	// forCommenters marks a write that needs no right to edit.
	forCommenters bool
	// prepare reads the parameters, before any work is done.
	prepare func(*call, Params) (action, error)
}

// action is an operation with its parameters read. One field is set.
type action struct {
	read func(*call) (any, error)
	edit func(*editing) error
	page func(*call) (review.PageChange, error)
	// direct is a write that touches no content, so it is never staged. It records itself in the audit log.
	direct func(*call) (any, error)
}

// table is filled in init, as batch_ops looks up its own entries.
var table []*Operation

func init() {
	table = []*Operation{
		query, formatForLLM, documentInfo, listDocuments, searchDocuments, diffDocument, exportDocument,
		create, importDocument, createBlock, updateBlock, replaceText, deleteBlock, moveBlock, batchOps, markdownEdit,
		renameDocument, moveDocument, duplicateDocument, deleteDocument, restoreVersion, setAccess, completeShadow,
		extractItems, restoreFromExport,
		listComments, addComment, replyToComment, resolveComment, suggestEdit,
	}
}

// All lists every operation.
func All() []*Operation { return slices.Clone(table) }

// ReadsOnly reports whether the operation leaves everything as it is.
func (op *Operation) ReadsOnly() bool { return !op.Writes && op != completeShadow }

// ReturnsChanges reports whether the operation is a write to pages, which can be tried, staged and reviewed.
func (op *Operation) ReturnsChanges() bool { return op.Returns == reflect.TypeFor[*Result]() }

// Destroys reports whether the operation can change or remove what is there, and not just add to it.
func (op *Operation) Destroys() bool {
	return op.Writes && !slices.Contains([]*Operation{create, importDocument, duplicateDocument, createBlock, addComment, replyToComment, resolveComment}, op)
}

// Offered lists the operations that a caller may use.
func Offered(caller workspace.Caller) []*Operation {
	return slices.DeleteFunc(slices.Clone(table), func(op *Operation) bool { return op.checkAllowed(caller) != nil })
}

// Writes lists the operations that have a switch.
func Writes() []*Operation {
	return slices.DeleteFunc(slices.Clone(table), func(op *Operation) bool { return !op.Writes || op.forPeople })
}

// CheckSwitches refuses a list of switches that names anything but a write.
func CheckSwitches(names []string) error {
	known := append(namesOf(Writes()), workspace.AllWrites)
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fault.New(fault.InvalidRequest, "%.40q is no write operation; %s", name, advise(name, known))
		}
	}
	return nil
}

func namesOf(operations []*Operation) []string {
	return mapped(operations, func(op *Operation) string { return op.Name })
}

func lookUp(name string) (*Operation, error) {
	for _, op := range table {
		if op.Name == name {
			return op, nil
		}
	}
	return nil, fault.New(fault.InvalidRequest, "there is no operation %.40q; %s", name, advise(name, namesOf(table)))
}

func (op *Operation) checkAllowed(caller workspace.Caller) error {
	if !op.Writes {
		return nil
	}
	if op.forPeople {
		return caller.CheckShare()
	}
	if err := checkSwitch(caller, op.Name); err != nil {
		return err
	}
	if op.forCommenters {
		return caller.CheckComment()
	}
	return caller.CheckEdit()
}

func checkSwitch(caller workspace.Caller, name string) error {
	if caller.SwitchedOn(name) {
		return nil
	}
	return fault.New(fault.OperationDisabled, "%s is switched off for %s; ask %s to switch it on in Settings", name, caller.Agent.Name, caller.Member.Name)
}
