package pagefile

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"stet/domain/doc"
	"stet/domain/workspace"
)

// Title returns the title in a page's front matter, or else its opening level-1 heading.
// It returns nothing if there is neither, or if it is too long for a title.
func Title(page *doc.Node) string {
	title := FrontMatterOf(page).Text("title")
	if heading := page.Opening(); title == "" && heading != nil {
		title = heading.Words()
	}
	title, err := workspace.Title(strings.Join(strings.Fields(title), " "))
	if err != nil {
		return ""
	}
	return title
}

// FrontMatter holds a page's YAML by key. It has nodes, not values, so that aliases are never expanded.
type FrontMatter map[string]*yaml.Node

// FrontMatterOf is empty if the page has none, or if it is not sound YAML.
func FrontMatterOf(page *doc.Node) FrontMatter {
	var root yaml.Node
	first := page.Content[0]
	if first.Type != doc.FrontMatter || yaml.Unmarshal([]byte(first.PlainText()), &root) != nil ||
		len(root.Content) == 0 || root.Content[0].Kind != yaml.MappingNode {
		return nil
	}
	values := FrontMatter{}
	for pairs := root.Content[0].Content; len(pairs) >= 2; pairs = pairs[2:] {
		values[pairs[0].Value] = pairs[1]
	}
	return values
}

// Text returns a key's value if it is a single one.
func (f FrontMatter) Text(key string) string { return scalar(f[key]) }

// List returns the values of some keys, each of which may hold a list, or one value with commas in it.
func (f FrontMatter) List(keys ...string) (list []string) {
	for _, key := range keys {
		items := strings.Split(f.Text(key), ",")
		if value := f[key]; value != nil && value.Kind == yaml.SequenceNode {
			for _, item := range value.Content {
				items = append(items, scalar(item))
			}
		}
		for _, item := range items {
			if item = strings.TrimSpace(item); item != "" {
				list = append(list, item)
			}
		}
	}
	return list
}

func scalar(value *yaml.Node) string {
	if value == nil || value.Kind != yaml.ScalarNode || value.Tag == "!!null" {
		return ""
	}
	return strings.TrimSpace(value.Value)
}
