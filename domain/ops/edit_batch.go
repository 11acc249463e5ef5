package ops

import (
	"slices"
	"strconv"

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

var batchOps = withBatchSchema(declare("batch_ops", "Run up to 100 block operations on one page, all or nothing. Later ones see earlier ones. Each needs its own switch.",
	prepareBatch, schemaOf[onPage](), schemaOf[Writing]()))

func withBatchSchema(op *Operation) *Operation {
	step := &jsonschema.Schema{Type: "object", Required: []string{"operation"}, PropertyOrder: []string{"operation"}, Properties: map[string]*jsonschema.Schema{
		"operation": {Type: "string", Enum: mapped(blockOperations, func(name string) any { return name })},
	}}
	// Some providers let a model write only the fields that a schema lists.
	for _, inner := range []*Operation{createBlock, updateBlock, replaceText, moveBlock} {
		for _, name := range inner.own.PropertyOrder {
			if property := inner.own.Properties[name].CloneSchemas(); step.Properties[name] == nil {
				property.Description = ""
				step.Properties[name], step.PropertyOrder = property, append(step.PropertyOrder, name)
			}
		}
	}
	op.Schema.Properties["ops"] = &jsonschema.Schema{Type: "array", Description: "Each is an operation's name with that operation's own parameters beside it.", Items: step}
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
		return action{}, fault.New(fault.InvalidRequest, "a batch cannot hold %.40q; %s", request.Operation, advise(request.Operation, blockOperations))
	}
	op, err := lookUp(request.Operation)
	if err != nil {
		return action{}, err
	}
	if err := op.checkAllowed(c.caller); err != nil {
		return action{}, err
	}
	for _, name := range c.op.Schema.PropertyOrder {
		if value := request.Params[name]; value != nil && c.op.own.Properties[name] == nil {
			if name != "document_id" || string(value) != strconv.Quote(c.shared.DocumentID) {
				return action{}, fault.New(fault.InvalidRequest, "%s holds for the whole batch; give it once, beside ops", name)
			}
			delete(request.Params, name)
		}
	}
	if err := request.Params.check(op.Name, op.own); err != nil {
		return action{}, err
	}
	return op.prepare(c, request.Params)
}
