package window

import (
	"strings"
	"time"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/host"
)

// clipboardTimeout is how long the window waits for the clipboard. On X11 the answer comes from
// whichever program copied last, and that may be stuck.
const clipboardTimeout = time.Second

// timeoutClipboard gives up on a clipboard that does not answer.
type timeoutClipboard struct {
	system  host.Clipboard
	timeout time.Duration
	retryAt time.Time // until then calls fail at once, so that a held Ctrl+V cannot stall the window
}

// Read returns no text, and no error, if the clipboard is empty or holds something else. The
// systems report both as failures, which cannot be told from others.
func (c *timeoutClipboard) Read() (string, error) {
	return c.await(func() (string, error) {
		content, err := c.system.Read()
		if err != nil {
			return "", nil
		}
		return content, nil
	})
}

// Write leaves out NUL, which ends a text on Windows.
func (c *timeoutClipboard) Write(content string) error {
	_, err := c.await(func() (string, error) { return "", c.system.Write(strings.ReplaceAll(content, "\x00", "")) })
	return err
}

func (c *timeoutClipboard) await(call func() (string, error)) (string, error) {
	if time.Now().Before(c.retryAt) {
		return "", text.Msg("the clipboard does not answer")
	}
	type answer struct {
		content string
		err     error
	}
	answers := make(chan answer, 1)
	go func() {
		content, err := call()
		answers <- answer{content, err}
	}()
	select {
	case a := <-answers:
		return a.content, a.err
	case <-time.After(c.timeout):
		c.retryAt = time.Now().Add(3 * clipboardTimeout)
		return "", text.Msg("the clipboard does not answer")
	}
}
