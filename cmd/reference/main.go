// Command reference writes the manual's page of operations, from their table, to the file that it is given.
package main

import (
	"fmt"
	"log"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"stet/domain/ops"
)

const opening = `<!-- Made by "make generate" from the table in domain/ops. Edit that, not this. -->

# Operations

Each operation is a request to ` + "`POST /api/v1/ops`" + ` and an MCP tool of the same name. [Agents](agents.md) explains tokens, review and errors.
Parameters in bold are required.
`

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: reference FILE")
	}
	var page strings.Builder
	page.WriteString(opening + "\n## Reads\n\nThese need no switch.\n")
	for _, op := range ops.All() {
		if !op.Writes {
			describe(&page, op, nil)
		}
	}
	writing := ops.ReplySchema(reflect.TypeFor[ops.Writing]())
	page.WriteString("\n## Writes\n\nEach has a switch for each agent. All take these parameters beside their own:\n")
	parameters(&page, writing, nil)
	returns(&page, reflect.TypeFor[ops.Result]())
	for _, op := range ops.All() {
		if op.ReturnsChanges() {
			describe(&page, op, writing.PropertyOrder)
		}
	}
	page.WriteString("\n## Writes that are never staged\n")
	for _, op := range ops.All() {
		if op.Writes && !op.ReturnsChanges() {
			describe(&page, op, nil)
		}
	}
	page.WriteString("\n## Only over MCP\n")
	describe(&page, ops.WaitForReview, nil)
	if err := os.WriteFile(os.Args[1], []byte(page.String()), 0o644); err != nil {
		log.Fatal(err)
	}
}

func describe(page *strings.Builder, op *ops.Operation, shared []string) {
	fmt.Fprintf(page, "\n### %s\n\n%s\n", op.Name, op.Description)
	if parameters(page, op.Schema, shared); !op.ReturnsChanges() {
		returns(page, op.Returns)
	}
}

func parameters(page *strings.Builder, schema *jsonschema.Schema, shared []string) {
	page.WriteString("\n| Parameter | Type | Meaning |\n| --- | --- | --- |\n")
	for _, name := range schema.PropertyOrder {
		if slices.Contains(shared, name) {
			continue
		}
		label, property := "`"+name+"`", schema.Properties[name]
		if slices.Contains(schema.Required, name) {
			label = "**" + label + "**"
		}
		fmt.Fprintf(page, "| %s | %s | %s |\n", label, kind(property), strings.ReplaceAll(property.Description, "|", `\|`))
	}
}

func kind(schema *jsonschema.Schema) string {
	if schema.Items != nil {
		return "list of " + schema.Items.Type + "s"
	}
	if schema.Enum == nil {
		return schema.Type
	}
	var choices []string
	for _, choice := range schema.Enum {
		choices = append(choices, fmt.Sprintf("`%s`", choice))
	}
	return strings.Join(choices, ", ")
}

func returns(page *strings.Builder, t reflect.Type) {
	fmt.Fprintf(page, "\nThe result has %s.\n", fields(ops.ReplySchema(t)))
}

func fields(schema *jsonschema.Schema) string {
	var names []string
	for _, name := range schema.PropertyOrder {
		label := "`" + name + "`"
		if items := schema.Properties[name].Items; items != nil && items.Properties != nil {
			label += " (each with " + fields(items) + ")"
		}
		names = append(names, label)
	}
	return strings.Join(names, ", ")
}
