package host

// Clipboard holds text that was copied.
type Clipboard interface {
	Read() (string, error)
	Write(string) error
}

// LocalClipboard is a [Clipboard] that no other program sees. The zero value is empty.
type LocalClipboard struct{ text string }

// Read returns what was last written.
func (c *LocalClipboard) Read() (string, error) { return c.text, nil }

// Write keeps text.
func (c *LocalClipboard) Write(text string) error {
	c.text = text
	return nil
}
