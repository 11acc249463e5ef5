package handlers

import (
	"bufio"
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

	mu     sync.Mutex
	conn   net.Conn
	corked bool
	held   []byte
}

func (c *cork) Hijack() (conn net.Conn, buffers *bufio.ReadWriter, err error) {
	if c.conn, buffers, err = http.NewResponseController(c.ResponseWriter).Hijack(); err == nil {
		buffers.Writer.Reset(corkedConn{c})
	}
	return c.conn, buffers, err
}

// burst holds back what write sends, until it returns.
func (c *cork) burst(write func() error) error {
	c.mu.Lock()
	c.corked = true
	c.mu.Unlock()
	err := write()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.corked = false; err != nil {
		_ = c.flush()
		return err
	}
	return c.flush()
}

func (c *cork) flush() (err error) {
	if len(c.held) > 0 {
		_, err = c.conn.Write(c.held)
	}
	c.held = nil
	return err
}

type corkedConn struct{ *cork }

func (c corkedConn) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.corked && len(c.held)+len(p) <= maxCorked {
		c.held = append(c.held, p...)
		return len(p), nil
	}
	if err := c.flush(); err != nil {
		return 0, err
	}
	return c.conn.Write(p)
}
