package llm

import "strings"

// joinDetails puts OpenRouter's reasoning together again. It streams each
// entry in pieces, and a signature holds only for the whole.
func joinDetails(pieces []object) []object {
	var entries []object
	var words strings.Builder
	for _, piece := range pieces {
		kind, _ := piece["type"].(string)
		field := map[string]string{"reasoning.text": "text", "reasoning.summary": "summary"}[kind]
		if field == "" {
			entries = append(entries, piece)
			continue
		}
		if last := len(entries) - 1; last < 0 || entries[last]["type"] != kind || indexOf(entries[last]) != indexOf(piece) {
			entries, words = append(entries, object{}), strings.Builder{}
		}
		entry := entries[len(entries)-1]
		for name, value := range piece {
			if value != nil && value != "" {
				entry[name] = value
			}
		}
		text, _ := piece[field].(string)
		words.WriteString(text)
		entry[field] = words.String()
	}
	return entries
}

func indexOf(detail object) float64 {
	index, _ := detail["index"].(float64)
	return index
}
