package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
)

// Send makes a request whose bodies may be of any size, and returns that of a good answer.
func (c *client) Send(ctx context.Context, method, path string, header http.Header, body io.Reader) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.url+path, body)
	if err != nil {
		return nil, err
	}
	maps.Copy(request.Header, header)
	request.Header.Set("Authorization", "Bearer "+c.token)
	response, err := c.http.Do(request)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx),
			fmt.Errorf("no answer from %s; start 'stet serve', or correct --url: %w", c.url, cmp.Or(errors.Unwrap(err), err)))
	}
	if response.StatusCode/100 == 2 {
		return response.Body, nil
	}
	defer response.Body.Close()
	reply, _ := io.ReadAll(io.LimitReader(response.Body, 1<<20)) // what was read is all there is to go by
	return nil, c.refusal(response, reply)
}
