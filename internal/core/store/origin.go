package store

import (
	"path/filepath"
	"strings"

	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/unity"
)

// findOrigin fills in a source's Origin.
func (s *Store) findOrigin(src *Source) {
	switch src.Kind {
	case LevelFile:
		src.Origin, src.OriginError = document.ReadOrigin(src.Path, src.Text, s.folderOf(src.Path))
	case Scene:
		src.Origin = s.originOf(src.Scene)
	}
}

func (p Paths) originOf(scene *unity.Result) *unity.Origin {
	o := scene.Origin()
	for _, path := range []*string{&o.Scene, &o.Options.Assets} {
		if *path == "" || IsDescriptor(*path) {
			*path = ""
		} else {
			*path = strings.ToValidUTF8(p.Abs(*path), "\uFFFD") // a level file can hold no other
		}
	}
	o.Options.Root = strings.ToValidUTF8(o.Options.Root, "\uFFFD")
	return o
}

// folderOf returns the folder at which the paths in a level file start. For a stream it is the working folder.
func (p Paths) folderOf(path string) string {
	if IsDescriptor(path) || path == "/dev/stdout" {
		return p.Abs(".")
	}
	return p.Abs(filepath.Dir(path))
}

// render returns the bytes to save at path, with the document's origin.
func (s *Store) render(d *document.Document, path string) (*document.Rendered, error) {
	rendered, err := d.Render(path)
	if err != nil {
		return nil, err
	}
	rendered.Data, err = document.WithOrigin(rendered.Data, d.Origin(), s.folderOf(path))
	return rendered, err
}

// LevelText returns src after an edit, as the bytes of a level file that is to be written at path,
// which is "" or "-" for standard output. A level file keeps its comments, its layout, its origin and,
// but for the edit, its own player. A scene is written with the overrides, and becomes the origin.
func (s *Store) LevelText(src *Source, e document.Edit, path string) ([]byte, error) {
	own := ""
	if src.Kind == LevelFile {
		own = src.Path
	}
	d := document.New(src.Level, own, src.Text)
	d.SetOrigin(src.Origin)
	if err := d.Apply(e); err != nil {
		return nil, err
	}
	if path == "" {
		path = "-" // to a document, "" is the path of one that has no file
	}
	rendered, err := s.render(d, path)
	if err != nil {
		return nil, err
	}
	return rendered.Data, nil
}
