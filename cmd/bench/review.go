package main

import (
	"context"
	"fmt"
	"time"
)

func acceptAndUndo(ctx context.Context, b *bench, s *server) ([]row, error) {
	p, err := s.create(ctx, b.library.prose(5000))
	if err != nil {
		return nil, err
	}
	agent, err := s.run(ctx, "token", "add", "--email", ana, "--agent", "Benchmark", "--allow", "all")
	if err != nil {
		return nil, err
	}
	var ops []fields
	var accepted []string
	for i, each := range p.blocks {
		text := fmt.Sprintf("This is what the agent wrote for block %d.", i)
		switch i % 250 {
		case 0, 100, 200:
			ops = append(ops, fields{"operation": "update_block", "block_id": each.ID, "content": text})
			accepted = append(accepted, text)
		case 50:
			ops = append(ops, fields{"operation": "create_block", "after_block_id": each.ID, "content": text})
			accepted = append(accepted, each.Text, text)
		case 150:
			ops = append(ops, fields{"operation": "delete_block", "block_id": each.ID})
		default:
			accepted = append(accepted, each.Text)
		}
	}
	decide := func(path string, want []string) (time.Duration, error) {
		took, err := s.api(ctx, s.token, path, fields{}, nil)
		if err != nil {
			return 0, err
		}
		return took, s.expect(ctx, p.id, want)
	}
	var undos samples
	accepts, err := repeat(10, func(int) (float64, error) {
		var staged staged
		if _, err := s.api(ctx, agent, "/ops", fields{"operation": "batch_ops", "document_id": p.id, "ops": ops}, &staged); err != nil {
			return 0, err
		}
		accept, err := decide("/shadows/"+staged.ShadowID+"/accept", accepted)
		if err != nil {
			return 0, err
		}
		undo, err := decide("/runs/"+staged.RunID+"/undo", p.texts())
		undos = append(undos, milliseconds(undo))
		return milliseconds(accept), err
	})
	if err != nil {
		return nil, err
	}
	return []row{
		{work: "Accept 100 changes on a page of 5,000 blocks", unit: "ms", stet: accepts, target: target{atMost: 50}},
		{work: "Undo them", unit: "ms", stet: undos[1:], target: target{atMost: 50}},
	}, nil
}
