package cli

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"path/filepath"

	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/internal/screen/picture"
)

// readPNG loads a picture. For a missing file, the error is [fs.ErrNotExist].
func (e *env) readPNG(path string) (image.Image, error) {
	data, err := e.store.Read(path, picture.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	img, err := picture.DecodePNG(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s as a PNG picture: %w", path, err)
	}
	return img, nil
}

func (e *env) writePNG(path string, img image.Image) error {
	return e.store.Write(path, store.Picture, func(w io.Writer) error { return picture.EncodePNG(w, img) })
}

// writeGIF draws the frames only once the store has accepted the path, since they can take minutes.
func (e *env) writeGIF(path string, app host.Viewer) error {
	return e.store.Write(path, store.Picture, func(w io.Writer) error {
		drawing, packing := newProgress(e.stderr, "drawing "+filepath.Base(path)), newProgress(e.stderr, "packing "+filepath.Base(path))
		film := new(picture.GIF)
		for frame := range app.Film() {
			film.Add(frame.Picture, frame.Delay)
			drawing.show(int64(frame.Number), int64(frame.Count))
		}
		drawing.close()
		defer packing.close()
		film.Progress = packing.show
		return film.Encode(w)
	})
}
