package handlers

import (
	"context"
	stdjson "encoding/json"
	"log/slog"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"stet/domain/fault"
	"stet/domain/ops"
)

func toolOf(op *ops.Operation) *mcp.Tool {
	return &mcp.Tool{Name: op.Name, Description: op.Description, InputSchema: op.Schema, Annotations: &mcp.ToolAnnotations{
		ReadOnlyHint: op.ReadsOnly(), DestructiveHint: new(op.Destroys()), IdempotentHint: !op.Writes, OpenWorldHint: new(false),
	}}
}

// callTool answers with the JSON that the API would. A refusal is a result too, so that the model reads it.
func (h *Handlers) callTool(call context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	result, failure := h.runTool(requestOf(call), request.Params)
	if failure != nil {
		refusal, status := explain(failure)
		if isFailure(status) && ctx(requestOf(call)).Err() == nil {
			slog.Error("a tool failed", "request", requestID(requestOf(call)), "tool", request.Params.Name, "error", failure)
		}
		result = refused{refusal}
	}
	text, err := json.Marshal(result, jsontext.AllowInvalidUTF8(true))
	return &mcp.CallToolResult{
		Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}, StructuredContent: stdjson.RawMessage(text), IsError: failure != nil,
	}, err
}

func (h *Handlers) runTool(c echo.Context, tool *mcp.CallToolParamsRaw) (result any, err error) {
	// The SDK calls from a goroutine of its own, where a panic would end the server.
	defer fault.Catch(&err)
	var call ops.Call
	if len(tool.Arguments) > 0 {
		if err := ops.Decode(tool.Arguments, &call); err != nil {
			return nil, err
		}
	}
	if tool.Name == ops.WaitForReview.Name {
		return waitAdmitted(h, c, func(waiting context.Context) (any, error) { return h.Executor.Wait(waiting, caller(c), call.Params) })
	}
	call.Operation, call.Key = tool.Name, c.Request().Header.Get(idempotencyKey)
	return h.Executor.Execute(ctx(c), caller(c), call, nil)
}
