package planner

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"stet/domain/draft"
)

// slot stands for a quotation in a request's skeleton.
const slot = "\x00"

// closers holds, for each opening mark, those that may close it. Phones and
// input methods often give a straight mark at one end and a curly one at the other.
var closers = map[rune]string{
	'"': `"”`, '“': `”"`, '”': `”"`, '„': `“”`, '＂': `＂`,
	'\'': `'’`, '‘': `’'`, '＇': `＇`, '`': "`",
	'「': `」`, '｢': `｣`, '『': `』`, '«': `»`, '‹': `›`, '《': `》`, '【': `】`,
}

// splitQuotes takes the quotations out of a request, and leaves a slot for each.
func splitQuotes(request string) (skeleton string, quotes []string) {
	var out strings.Builder
	unclosed := map[rune]bool{}
	for at := 0; at < len(request); {
		r, size := utf8.DecodeRuneInString(request[at:])
		// A mark between two letters is an apostrophe.
		if closers[r] != "" && !unclosed[r] && (!isApostrophe(r) || !draft.InWord(request[:at], "x")) {
			if quote, length, ok := readQuote(r, request[at+size:]); ok {
				out.WriteString(slot)
				quotes, at = append(quotes, quote), at+size+length
				continue
			}
			unclosed[r] = true
		}
		if r == 0 {
			r = utf8.RuneError
		}
		out.WriteRune(unicode.ToLower(r))
		at += size
	}
	return out.String(), quotes
}

func isApostrophe(r rune) bool { return r == '\'' || r == '’' }

// readQuote reads up to the mark that closes opening. A mark of the proper kind
// is preferred, so that the other kind can be quoted.
func readQuote(opening rune, rest string) (quote string, length int, ok bool) {
	for _, closing := range closers[opening] {
		var text strings.Builder
		depth := 0
		for at := 0; at < len(rest); {
			r, size := utf8.DecodeRuneInString(rest[at:])
			at += size
			switch {
			case r == closing && isApostrophe(r) && draft.InWord("x", rest[at:]):
			case r == closing && depth == 0:
				return text.String(), at, true
			case r == closing:
				depth--
			case r == opening:
				depth++
			}
			text.WriteRune(r)
		}
	}
	return "", 0, false
}

// Unquoted returns a request's own words, in lower case and without what it quotes.
func Unquoted(request string) string {
	skeleton, _ := splitQuotes(request)
	return strings.ReplaceAll(skeleton, slot, " _ ")
}
