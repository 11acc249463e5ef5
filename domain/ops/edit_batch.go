package ops

import (
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"stet/domain/fault"
)

// MaxBatch is how many operations one batch may hold.
const MaxBatch = 100

var blockOperations = []string{"create_block", "update_block", "replace_text", "delete_block", "move_block"}

// Batch holds the parameters of batch_ops.
type Batch struct {
	Ops []Call `json:"ops"`
}

var batchOps = withBatchSchema(declare("batch_ops", "Run up to 100 block operations on one page, all or nothing. Later ones see earlier ones.", true,
	prepareBatch, schemaOf[onPage](), schemaOf[Writing]()))

func withBatchSchema(op *Operation) *Operation {
	name := &jsonschema.Schema{Type: "string"}
	for _, choice := range blockOperations {
		name.Enum = append(name.Enum, choice)
	}
	op.Schema.Properties["ops"] = &jsonschema.Schema{
		Type: "array", Description: "Each is an operation's name with that operation's own parameters beside it.",
		Items: &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{"operation": name}, Required: []string{"operation"}},
	}
	return op
}

func prepareBatch(c *call, batch Batch) (action, error) {
	if len(batch.Ops) > MaxBatch {
		return action{}, fault.New(fault.TooLarge, "a batch holds at most %d operations, and this has %d", MaxBatch, len(batch.Ops))
	}
	if len(batch.Ops) == 0 {
		return action{}, fault.New(fault.InvalidRequest, "ops is empty; give at least one operation")
	}
	actions := make([]action, len(batch.Ops))
	for i, request := range batch.Ops {
		var err error
		if actions[i], err = prepareInBatch(c, request); err != nil {
			return action{}, fault.Within(err, "ops[%d]", i)
		}
	}
	return action{edit: func(e *editing) error {
		for i, act := range actions {
			if err := act.edit(e); err != nil {
				return fault.Within(err, "ops[%d]", i)
			}
		}
		return nil
	}}, nil
}

func prepareInBatch(c *call, request Call) (action, error) {
	if !slices.Contains(blockOperations, request.Operation) {
		return action{}, fault.New(fault.InvalidRequest, "operation must be one of %s", strings.Join(blockOperations, ", "))
	}
	op, err := lookUp(request.Operation)
	if err != nil {
		return action{}, err
	}
	if err := op.checkAllowed(c.caller); err != nil {
		return action{}, err
	}
	if err := request.Params.check(op.Name, op.own); err != nil {
		return action{}, err
	}
	return op.prepare(c, request.Params)
}
