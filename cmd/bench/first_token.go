package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"time"
)

const instantReply = `data: {"choices":[{"delta":{"content":"{\"edits\":[]}"},"finish_reason":"stop"}]}` + "\n\ndata: [DONE]\n\n"

// firstToken times all that Stet does before a model can begin: from sending a request until the model has its prompt.
func firstToken(ctx context.Context, b *bench, s *server) (rows []row, err error) {
	prompted := make(chan time.Time, 1)
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		select {
		case prompted <- time.Now():
		default:
		}
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, instantReply)
	}))
	defer model.Close()
	s.stop()
	if err := s.serve(ctx, "--model-url", model.URL+"/v1", "--model", "instant"); err != nil {
		return nil, err
	}
	stories, err := b.library.stories()
	if err != nil {
		return nil, err
	}
	for _, st := range stories {
		p, err := s.create(ctx, st.source)
		if err != nil {
			return nil, err
		}
		for _, route := range [][2]string{{"rewrite", "Polish this page"}, {"question", "Who reviews a release?"}, {"agent", "Bring all pages up to date"}} {
			taken, err := repeat(20, func(int) (float64, error) { return s.untilPrompted(ctx, p.id, route[1], prompted) })
			if err != nil {
				return nil, err
			}
			rows = append(rows, row{fmt.Sprintf("Before a model's first token, %s (%s)", route[0], st.file), "ms", taken, peer{}, target{atMost: 10}})
		}
	}
	return rows, nil
}

func (s *server) untilPrompted(ctx context.Context, pageID, request string, prompted <-chan time.Time) (float64, error) {
	id, began := rand.Text(), time.Now()
	err := s.post(ctx, "/runs", fields{
		"threadId": pageID, "runId": id, "messages": []fields{{"id": id, "role": "user", "content": request}}, "forwardedProps": fields{"document_id": pageID},
	}, nil)
	select {
	case at := <-prompted:
		return milliseconds(at.Sub(began)), err
	default:
		return 0, errors.Join(err, errors.New("the model was not asked"))
	}
}
