package cli

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/screen/picture"
)

func (c *shotCommand) compare(e *env, img image.Image) error {
	golden, err := e.readPNG(c.Compare)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the golden file %s does not exist: --update writes it", c.Compare)
	} else if err != nil {
		return err
	}
	difference := picture.Compare(img, golden, *c.Tolerance)
	if difference.Pixels == 0 {
		e.printf("matches %s", c.Compare)
		return nil
	}
	if got, want := img.Bounds().Size(), golden.Bounds().Size(); got != want {
		e.printf("the picture is %dx%d, and the golden file %dx%d", got.X, got.Y, want.X, want.Y)
	}
	e.printf("%d pixels differ from %s by more than %d; the largest difference is %d",
		difference.Pixels, c.Compare, *c.Tolerance, difference.Largest)
	if store.IsDescriptor(c.Compare) {
		return errMismatch // there is no place beside it for a picture of the difference
	}
	path := strings.TrimSuffix(c.Compare, filepath.Ext(c.Compare)) + ".diff.png"
	if err := c.write(e, path, difference.Image); err != nil {
		e.warn(err.Error()) // the verdict stands in a read-only checkout too
	}
	return errMismatch
}
