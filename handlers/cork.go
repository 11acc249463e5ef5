package handlers

import (
	"bufio"
	"bytes"
	"cmp"
	"net"
	"net/http"
	"sync"
)

// maxCorked is the most bytes that a cork holds back.
const maxCorked = 64 << 10

// cork lets a burst of a socket's frames leave in one write. The library makes
// one for each frame, and on a crowded page those were most of an edit's cost.
type cork struct {
	http.ResponseWriter

	mu   sync.Mutex
	conn net.Conn
	held *bytes.Buffer // during a burst
}

var corkBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (c *cork) Hijack() (conn net.Conn, buffers *bufio.ReadWriter, err error) {
	if c.conn, buffers, err = http.NewResponseController(c.ResponseWriter).Hijack(); err == nil {
		buffers.Writer.Reset(corkedConn{c})
	}
	return c.conn, buffers, err
}

// burst holds back what write sends, until it returns.
func (c *cork) burst(write func() error) error {
	c.mu.Lock()
	c.held = corkBuffers.Get().(*bytes.Buffer)
	c.mu.Unlock()
	err := write()
	c.mu.Lock()
	defer c.mu.Unlock()
	err = cmp.Or(err, c.flush())
	c.held.Reset()
	corkBuffers.Put(c.held)
	c.held = nil
	return err
}

func (c *cork) flush() (err error) {
	if c.held != nil {
		_, err = c.held.WriteTo(c.conn)
	}
	return err
}

type corkedConn struct{ *cork }

func (c corkedConn) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held != nil && c.held.Len()+len(p) <= maxCorked {
		return c.held.Write(p)
	}
	if err := c.flush(); err != nil {
		return 0, err
	}
	return c.conn.Write(p)
}
