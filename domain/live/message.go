package live

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stet/domain/fault"
)

// MaxMessage is the most bytes that an editor may send at once.
const MaxMessage = 8 << 20

// message is any frame of the socket, in either direction; docs/formats.md lists them.
type message struct {
	Type    string         `json:"type"`
	Version int            `json:"version,omitzero"`
	At      int64          `json:"at,omitzero"`
	Page    jsontext.Value `json:"page,omitzero"`
	Size    int            `json:"size,omitzero"`
	Client  string         `json:"client,omitzero"`
	First   int            `json:"first,omitzero"`
	Seq     int            `json:"seq,omitzero"`
	Steps   jsontext.Value `json:"steps,omitzero"`
	Anchor  *int           `json:"anchor,omitzero"`
	Head    *int           `json:"head,omitzero"`
	People  []presence     `json:"people,omitzero"`
	Topic   Topic          `json:"topic,omitzero"`
	Error   *fault.Error   `json:"error,omitzero"`
}

type presence struct {
	Client string `json:"client,omitzero"`
	Member string `json:"member"`
	Name   string `json:"name"`
	Agent  string `json:"agent,omitzero"` // set, instead of Client, for an agent at work for the member
}

// Topic names something beside a page's content that editors should fetch again.
type Topic string

// The topics.
const (
	ReviewChanged   Topic = "review"
	CommentsChanged Topic = "comments"
	TreeChanged     Topic = "tree"
)

func (m message) encode() []byte {
	frame, err := json.Marshal(m, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err) // steps are JSON that this package wrote, and nothing else can fail
	}
	return frame
}

func commitMessage(c Commit) []byte {
	return message{Type: "commit", Version: c.Version, At: int64(c.At), Client: c.client, Seq: c.seq, Steps: c.stepsJSON}.encode()
}
