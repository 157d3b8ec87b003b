//go:build !js

package window

import (
	"github.com/atotto/clipboard"

	"github.com/contactlens/contactlens/internal/screen/host"
)

// Clipboard returns the system's clipboard, which never takes more than a second to answer. Where
// there is none, as on Linux without xclip, xsel or wl-clipboard, it returns one inside the process.
func Clipboard() host.Clipboard {
	if clipboard.Unsupported {
		return &host.LocalClipboard{}
	}
	return &timeoutClipboard{system: systemClipboard{}, timeout: clipboardTimeout}
}

type systemClipboard struct{}

func (systemClipboard) Read() (string, error)      { return clipboard.ReadAll() }
func (systemClipboard) Write(content string) error { return clipboard.WriteAll(content) }
