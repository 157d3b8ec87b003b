package document

import (
	"crypto/sha256"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
)

type digest [sha256.Size]byte

func digestOf(data []byte) digest { return sha256.Sum256(data) }

// IsOwn reports whether source is what was last loaded or saved, so that a change on disk is no news.
func (d *Document) IsOwn(source []byte) bool { return digestOf(source) == d.onDisk }

// Rendered is a level as the bytes of its file.
type Rendered struct {
	Data []byte

	path   string
	level  *levels.Level
	source *source // what later saves patch
}

// Render ends an open gesture, and returns the bytes to save at path.
func (d *Document) Render(path string) (*Rendered, error) {
	d.Commit()
	data, patched, err := d.render(path)
	if err != nil {
		return nil, err
	}
	return &Rendered{Data: data, path: path, level: d.shown.level, source: patched}, nil
}

// Saved notes that r was written, and makes its path the document's.
func (d *Document) Saved(r *Rendered) {
	d.path, d.onDisk, d.saved, d.source, d.compared = r.path, digestOf(r.Data), r.level, r.source, nil
}

// render returns the bytes to save, once it has read them back as the edited level. The source is
// nil if they were written afresh.
func (d *Document) render(path string) ([]byte, *source, error) {
	level := d.shown.level
	if d.source != nil {
		data, err := d.source.render(d.original, d.shown)
		if err == nil {
			return data, d.source, nil
		}
		level = d.source.toSave(d.original, level)
		if path == d.path {
			return nil, nil, text.Msg("{1}; save it under another name, which writes it afresh", err)
		}
	}
	data, err := level.Marshal()
	if err != nil {
		return nil, nil, err
	}
	return data, nil, readBack(data, level)
}

// mismatch names the first part of a level that does not read back as it should.
type mismatch struct{ part text.Arg }

// In returns m in a language.
func (m mismatch) In(l text.Lang) string {
	return text.Msg("{1} would not read back as edited", m.part).In(l)
}

func (m mismatch) Error() string { return m.In(text.English) }

func readBack(data []byte, want *levels.Level) error {
	got, err := levels.Parse(text.Phrase("the new text").In(text.English), data)
	switch {
	case err != nil:
		// The name is part of each line, so another language needs an error of its own.
		_, translated := levels.Parse(text.Phrase("the new text").In(text.Chinese), data)
		return text.AsMessage(text.RewordedCause(err, text.Cause(translated)))
	case got.Name != want.Name:
		return mismatch{text.Phrase("the level's name")}
	case got.Player != want.Player:
		return mismatch{text.Phrase("the player")}
	case len(got.Colliders) != len(want.Colliders):
		return mismatch{text.Phrase("the list of colliders")}
	}
	for i, c := range want.Colliders {
		if got.Colliders[i] != c && got.Colliders[i] != canonical(c) {
			part := text.Msg("{1} #{2}", limits.ShapeName(c.Shape), i)
			if c.Name != "" {
				part = text.Msg("{1} {2}", part, text.Quote(c.Name))
			}
			return mismatch{part}
		}
	}
	return nil
}
