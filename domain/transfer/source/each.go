package source

import (
	"context"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"stet/domain/fault"
)

const (
	workers = 4
	// inMemory is how many bytes of files are being worked on at most. A larger file is worked on alone.
	// Their pages take a dozen times as much, and the collector doubles that.
	inMemory = 384 << 10
	ahead    = 128
)

// Each prepares several pages at once, and uses the results one after another in the pages' order.
func Each[T any](ctx context.Context, pages []*Page, prepare func(*Page) (T, error), use func(T) error) error {
	type job struct {
		page   *Page
		result chan T
	}
	group, ctx := errgroup.WithContext(ctx)
	memory, waiting, ordered := semaphore.NewWeighted(inMemory), make(chan job, ahead), make(chan job, ahead)
	group.Go(func() error {
		defer close(waiting)
		defer close(ordered)
		for _, page := range pages {
			if err := memory.Acquire(ctx, min(page.Size, inMemory)); err != nil {
				return err
			}
			next := job{page, make(chan T, 1)}
			for _, queue := range []chan job{ordered, waiting} {
				select {
				case queue <- next:
				case <-ctx.Done():
					return ctx.Err()
				}
			}
		}
		return nil
	})
	for range workers {
		group.Go(func() (err error) {
			defer fault.Catch(&err)
			for next := range waiting {
				if err := ctx.Err(); err != nil {
					return err
				}
				result, err := prepare(next.page)
				if err != nil {
					return err
				}
				next.result <- result
			}
			return nil
		})
	}
	group.Go(func() (err error) {
		defer fault.Catch(&err)
		for next := range ordered {
			select {
			case result := <-next.result:
				if err := use(result); err != nil {
					return err
				}
				memory.Release(min(next.page.Size, inMemory))
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	return group.Wait()
}
