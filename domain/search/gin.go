package search

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"stet/domain/store"
)

// gin is PostgreSQL's index. It tells which rows have a lexeme but not how often, and
// to read that from the rows is slow. So a lexeme is a token with its count in front.
type gin struct{}

const (
	// maxCount is that of a token which a page has some thousand times.
	maxCount = 9
	// maxLexemes keeps a tsvector under its limit of 1 MB. A longer list takes several.
	maxLexemes = 10_000
)

func (gin) schema() string {
	return `
	CREATE TABLE tokens (line BIGINT NOT NULL, list TSVECTOR NOT NULL) WITH (toast_tuple_target = 128);
	CREATE INDEX tokens_by_line ON tokens (line);
	CREATE INDEX tokens_by_lexeme ON tokens USING gin (list)`
}

func (gin) rewrite(exec func(query string, args ...any), r rewrite) {
	if len(r.old) > 0 {
		exec(`DELETE FROM tokens WHERE line = ?`, r.row)
	}
	// A token's repeats stand together.
	var lexemes []string
	for list := strings.Fields(tokenList(r.blocks)); len(list) > 0; {
		count := 1
		for count < len(list) && list[count] == list[0] {
			count++
		}
		lexemes, list = append(lexemes, strconv.Itoa(min(count, maxCount))+list[0]), list[count:]
	}
	for some := range slices.Chunk(lexemes, maxLexemes) {
		exec(`INSERT INTO tokens VALUES (?, array_to_tsvector(string_to_array(?, ' ')))`, r.row, strings.Join(some, " "))
	}
}

// settle sorts new lexemes into the index, as each lookup would otherwise go through them all.
func (gin) settle(tx *store.Tx) error {
	return tx.Exec(`SELECT gin_clean_pending_list('tokens_by_lexeme')`)
}

func (gin) count(ctx context.Context, index *store.DB, c *counts) error {
	var queries []string
	for _, probe := range c.probes {
		// No token holds a quote, a backslash or a space.
		token, begins := strings.CutSuffix(probe, "*")
		for count := 1; count <= maxCount; count++ {
			query := "'" + strconv.Itoa(count) + token + "'"
			if begins {
				query += ":*"
			}
			queries = append(queries, query)
		}
	}
	found, err := store.All(ctx, index, store.Column[string], `
		SELECT COALESCE((SELECT string_agg(line::text, ' ') FROM tokens WHERE list @@ query), '')
		FROM unnest(string_to_array(?, ' ')::tsquery[]) WITH ORDINALITY asked (query, place) ORDER BY place`, strings.Join(queries, " "))
	for i, rows := range found {
		for text := range strings.FieldsSeq(rows) {
			row, err := strconv.Atoi(text)
			if err != nil {
				return err
			}
			c.note(row, i/maxCount, i%maxCount+1)
		}
	}
	return err
}
