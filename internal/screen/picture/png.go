// Package picture reads, writes and compares pictures, and makes animations of them.
package picture

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"

	"github.com/contactlens/contactlens/internal/core/atomicfile"
)

// maxPixels bounds the memory that a small file can claim.
const maxPixels = 1 << 27

// WritePNG saves a picture, all at once or not at all.
func WritePNG(path string, img image.Image) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		if err := png.Encode(w, img); err != nil {
			return fmt.Errorf("cannot write %s: %w", path, err)
		}
		return nil
	})
}

// ReadPNG loads a picture. For a missing file, the error is [fs.ErrNotExist].
func ReadPNG(path string) (image.Image, error) {
	img, err := readPNG(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read %s: %w", path, pathError.Err)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s as a PNG picture: %w", path, err)
	}
	return img, nil
}

func readPNG(path string) (image.Image, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size, err := png.DecodeConfig(file)
	if err != nil {
		return nil, err
	}
	if int64(size.Width)*int64(size.Height) > maxPixels {
		return nil, fmt.Errorf("%d×%d is over the limit of %d pixels", size.Width, size.Height, maxPixels)
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	return png.Decode(bufio.NewReader(file))
}
