package handlers

import (
	stdjson "encoding/json"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/labstack/echo/v4"

	"stet/domain/ops"
	"stet/domain/review"
	"stet/views/route"
)

// ShowOpenAPI describes the JSON API. It tells nothing of any workspace, so it needs no token.
func (h *Handlers) ShowOpenAPI(c echo.Context) error {
	text, err := openAPI()
	if err != nil {
		return err
	}
	return c.JSONBlob(http.StatusOK, text)
}

type object = map[string]any

var openAPI = sync.OnceValues(func() ([]byte, error) {
	schemas := object{
		"Error": replySchema[refused](), "Shadow": replySchema[review.Shadow](), "Outcome": replySchema[review.Outcome](),
		"write_result": replySchema[ops.Result](), "Verdict": allOptional(replySchema[review.Verdict]()), "Turn": allOptional(replySchema[review.Turn]()),
	}
	var requests, results []object
	for _, op := range ops.All() {
		request := op.Schema.CloneSchemas()
		request.Description, request.Properties["operation"] = op.Description, &jsonschema.Schema{Type: "string", Enum: []any{op.Name}}
		request.Required = slices.Concat([]string{"operation"}, request.Required)
		schemas[op.Name], requests = request, append(requests, ref(op.Name))
		if !op.ReturnsChanges() {
			schemas[op.Name+"_result"], results = ops.ReplySchema(op.Returns), append(results, ref(op.Name+"_result"))
		}
	}
	paths := map[string]object{}
	for _, e := range endpoints(object{"oneOf": requests, "discriminator": object{"propertyName": "operation"}}, object{"anyOf": append(results, ref("write_result"))}) {
		path := strings.Replace(string(e.route), ":id", "{id}", 1)
		if paths[path] == nil {
			paths[path] = object{}
		}
		paths[path][e.method] = e.describe()
	}
	return stdjson.Marshal(object{
		"openapi": "3.1.0", "info": object{"title": "Stet", "version": "1"}, "paths": paths, "security": []object{{"token": []string{}}},
		"components": object{"schemas": schemas, "securitySchemes": object{"token": object{"type": "http", "scheme": "bearer"}}},
	})
})

func replySchema[T any]() *jsonschema.Schema { return ops.ReplySchema(reflect.TypeFor[T]()) }

func allOptional(schema *jsonschema.Schema) *jsonschema.Schema {
	schema.Required = nil
	for _, property := range schema.Properties {
		if entry := property.AdditionalProperties; entry != nil {
			allOptional(entry)
		}
	}
	return schema
}

func ref(name string) object { return object{"$ref": "#/components/schemas/" + name} }

func asJSON(schema object) object { return object{"application/json": object{"schema": schema}} }

type endpoint struct {
	method      string
	route       route.Route
	id, summary string
	body, reply object
	parameters  string // each as place:name
}

func endpoints(requests, results object) []endpoint {
	anyObject, shadow, outcome := asJSON(object{"type": "object"}), asJSON(ref("Shadow")), asJSON(ref("Outcome"))
	return []endpoint{
		{"post", route.APIOps, "runOperation", "Run one operation", asJSON(requests), asJSON(results), "header:" + idempotencyKey},
		{"get", route.APITools, "listTools", "List the operations that the token may use, with their schemas", nil, anyObject, ""},
		{"get", route.APIDocuments, "listDocuments", "List pages", nil, asJSON(ref("list_documents_result")), "query:limit query:cursor query:parent_id"},
		{"get", route.APIChanges, "listChanges", "List the pages that changed since a cursor; a wait holds the reply until one does", nil, anyObject, "query:cursor query:wait"},
		{"get", route.APIExport, "export", "Export the workspace, or a page and those under it", nil, object{"application/zip": object{}}, "query:format query:document_id query:children"},
		{"post", route.APIImports, "startImport", "Import a file, a zip or a form of files", object{"application/octet-stream": object{}, "multipart/form-data": object{}}, anyObject, "query:name query:parent_id query:flat"},
		{"get", route.APIImports, "listImports", "List the caller's imports", nil, anyObject, ""},
		{"get", route.APIImport, "getImport", "Get an import's progress and report", nil, anyObject, "query:wait"},
		{"post", route.APIImportCancel, "cancelImport", "Stop an import", nil, anyObject, ""},
		{"post", route.APIImportTakeBack, "takeBackImport", "Take an import back as a whole", nil, anyObject, ""},
		{"post", route.APIFiles, "uploadFile", "Attach a file to a page", object{"application/octet-stream": object{}}, anyObject, "query:name"},
		{"get", route.APIShadow, "getShadow", "Get a shadow; a wait such as 30s holds the reply until a decision", nil, shadow, "query:wait"},
		{"post", route.APIAccept, "accept", "Accept changes; by default, all", asJSON(ref("Verdict")), shadow, ""},
		{"post", route.APIReject, "reject", "Reject changes; by default, all", asJSON(ref("Verdict")), shadow, ""},
		{"post", route.APIRuns, "startRun", "Ask the assistant, in AG-UI 1.0", anyObject, object{"text/event-stream": object{}}, ""},
		{"get", route.APIRun, "getRun", "Get the record of a run", nil, anyObject, ""},
		{"post", route.APIRunStop, "stopRun", "Stop a run of the assistant", nil, nil, ""},
		{"post", route.APIRunUndo, "undoRun", "Take back a run's accepted changes", asJSON(ref("Turn")), outcome, ""},
		{"post", route.APIRunRedo, "redoRun", "Make an undone run's changes again", asJSON(ref("Turn")), outcome, ""},
	}
}

func (e endpoint) describe() object {
	names, status := e.parameters+" header:X-Workspace-Id", "200"
	if strings.Contains(string(e.route), ":id") {
		names += " path:id"
	}
	var parameters []object
	for parameter := range strings.FieldsSeq(names) {
		place, name, _ := strings.Cut(parameter, ":")
		parameters = append(parameters, object{"in": place, "name": name, "required": place == "path", "schema": object{"type": "string"}})
	}
	done := object{"description": "Done", "content": e.reply}
	switch {
	case e.route == route.APIFiles:
		status = "201"
	case e.route == route.APIImports && e.method == "post":
		status = "202"
	case e.reply == nil:
		status, done = "204", object{"description": "Done"}
	}
	described := object{"operationId": e.id, "summary": e.summary, "parameters": parameters, "responses": object{
		status: done,
		"4XX":  object{"description": "Refused; nothing changed", "content": asJSON(ref("Error"))},
	}}
	if e.body != nil {
		described["requestBody"] = object{"content": e.body}
	}
	return described
}
