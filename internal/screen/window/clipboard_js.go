package window

import "github.com/contactlens/contactlens/internal/screen/host"

// Clipboard returns one inside the page, as a browser does not hand out the system's on request.
func Clipboard() host.Clipboard { return &host.LocalClipboard{} }
