package assistant

import (
	"context"
	"slices"
	"strings"
	"time"

	"stet/domain/assistant/excerpt"
	"stet/domain/llm"
	"stet/domain/review"
	"stet/domain/store"
)

// speech is a message that opens with its first text, so that a silent model leaves none.
type speech struct {
	*turn
	id string
}

func (s *speech) add(text string) {
	if s.id == "" {
		if text = strings.TrimLeft(text, " \n"); text != "" {
			s.id = store.NewID()
			s.emit(Event{Type: "TEXT_MESSAGE_START", MessageID: s.id, Role: "assistant"})
		}
	}
	if text != "" {
		s.emit(Event{Type: textContent, MessageID: s.id, Delta: text})
	}
}

func (s *speech) end(text string) {
	if s.add(text); s.id != "" {
		s.emit(Event{Type: "TEXT_MESSAGE_END", MessageID: s.id})
	}
}

func (t *turn) say(text string) { (&speech{turn: t}).end(text) }

func (t *turn) connect(ctx context.Context) (err error) {
	if t.model, err = t.Models.Current(ctx, t.caller.Workspace.ID); err == nil {
		t.run.Model = t.model.Name()
	}
	return err
}

// ask makes one model call, and keeps count.
func (t *turn) ask(ctx context.Context, request llm.Request, onText func(string)) (llm.Reply, error) {
	if err := t.watch.Check(ctx); err != nil {
		return llm.Reply{}, err
	}
	t.run.ModelCalls++
	t.checkpoint()
	began := time.Now()
	reply, err := t.model.Stream(ctx, request, onText)
	t.run.ModelMS += since(began)
	t.run.InputTokens += reply.Usage.Input
	t.run.OutputTokens += reply.Usage.Output
	return reply, err
}

// askAloud passes the model's words on as they come, with its citations checked.
func (t *turn) askAloud(ctx context.Context, request llm.Request, sources map[string]excerpt.Source) (llm.Reply, error) {
	message, citations := &speech{turn: t}, &excerpt.Citations{Sources: sources}
	defer func() { message.end(citations.Flush()) }()
	return t.ask(ctx, request, func(text string) { message.add(citations.Write(text)) })
}

// recalled is how many earlier requests a model is reminded of.
const recalled = 6

// history returns the conversation before this request.
func (t *turn) history(ctx context.Context) ([]llm.Message, error) {
	if t.earlier != nil {
		return t.earlier, nil
	}
	runs, err := t.Review.Session(ctx, t.caller, t.run.SessionID, recalled+1)
	if err != nil {
		return nil, err
	}
	person := t.caller
	person.Agent.Name = ""
	var messages []llm.Message
	runs = slices.DeleteFunc(runs, func(run review.Run) bool { return run.ID == t.run.ID }) // it may be stored already
	for _, run := range slices.Backward(runs[:min(len(runs), recalled)]) {
		p, err := t.progress(ctx, person, run.ID)
		if err != nil {
			return nil, err
		}
		if p.outOfSight {
			continue
		}
		t.draw(p.run.Extras.Drawn...)
		if run.ParentID == "" {
			messages = append(messages, llm.Message{Role: llm.User, Text: run.Request})
		}
		messages = append(messages, llm.Message{Role: llm.Assistant, Text: read(p).recap()})
	}
	return messages, nil
}

// conversation ends the latest messages that fit a budget with a new one. Roles take turns, as some models insist.
func conversation(history []llm.Message, budget int, text string) (messages []llm.Message) {
	from := len(history)
	for ; from > 0 && excerpt.Tokens(history[from-1].Text) <= budget; from-- {
		budget -= excerpt.Tokens(history[from-1].Text)
	}
	for _, m := range append(slices.Clone(history[from:]), llm.Message{Role: llm.User, Text: text}) {
		switch last := len(messages) - 1; {
		case m.Text == "" || last < 0 && m.Role != llm.User:
		case last >= 0 && messages[last].Role == m.Role:
			messages[last].Text += "\n\n" + m.Text
		default:
			messages = append(messages, m)
		}
	}
	return messages
}
