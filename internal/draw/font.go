package draw

// Face is a typeface.
type Face uint8

// The typefaces.
const (
	Regular Face = iota
	Bold
	Mono
)

// Font is a typeface at a size in logical pixels.
type Font struct {
	Face Face
	Size uint8
}

// Width returns the advance of one line of text in logical pixels, the same at every scale.
func (f Font) Width(text string) float64 { return float64(len(text)) * float64(f.Size) / 2 }
