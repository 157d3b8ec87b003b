// Package testkit holds what the tests of several packages share. Only tests import it.
package testkit

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/internal/base/text"
)

// Check runs a property test from a fixed seed, so that every run tries the same cases. The flags
// -rapid.seed and -rapid.checks try others, and more.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}

// The defaults are set before the test binary parses its flags, so the command line still wins.
func init() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

// root is found once, before any test changes the working directory.
var root = func() string {
	dir, _ := os.Getwd()
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}()

// Root returns the absolute path of the module's folder.
func Root() string { return root }

// Testdata returns the absolute path of a file in the testdata folder at the module's root.
func Testdata(elem ...string) string {
	return filepath.Join(root, "testdata", filepath.Join(elem...))
}

// Scenes returns the path of a file in the folder of real Unity scenes and game logs, which are not
// part of this module. It skips the test unless CONTACTLENS_SCENES names that folder, by an absolute
// path or one relative to the module's root.
func Scenes(t testing.TB, elem ...string) string {
	t.Helper()
	dir := os.Getenv("CONTACTLENS_SCENES")
	if dir == "" {
		t.Skip("CONTACTLENS_SCENES is not set")
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(root, dir)
	}
	return filepath.Join(dir, filepath.Join(elem...))
}

// Read returns a file's bytes, or fails the test.
func Read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	Must(t, err)
	return data
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// WantText fails the test unless a file holds the text.
func WantText(t testing.TB, path, want string) {
	t.Helper()
	if diff := cmp.Diff(want, string(Read(t, path))); diff != "" {
		t.Errorf("%s differs (-want +got):\n%s", path, diff)
	}
}

// Yard is a level file with comments, a blank line and a spare zero, all of which a save must keep.
const Yard = `# A yard.
name: yard
player: {position: [0, -3], speed: 5.00}
colliders:
  - {name: wall, type: box, center: [0, 5], size: [10, 1]}  # north

  - {name: post, type: cylinder, center: [2, 0], radius: 1}
`

var (
	han    = regexp.MustCompile(`\p{Han}`)
	quoted = regexp.MustCompile(`“[^”]*”`)
	// english matches what no name or key looks like: a small word of a sentence, or three words in a row.
	english = regexp.MustCompile(`(^| )(the|an|is|are|not|no|has|of|or|and|in|to|it|too|cannot) | [a-z]{2,} [a-z]{2,} [a-z]{2,}|[a-z]{2,}: [a-z]{2,} [a-z]{2,}`)
)

// EnglishIn returns the first piece of an English sentence in a Chinese text, or "". Users' text, which
// stands in quotation marks, does not count.
func EnglishIn(chinese string) string {
	return english.FindString(quoted.ReplaceAllString(chinese, ""))
}

// Translated fails the test unless err, if there is one, reads as Chinese throughout.
func Translated(t testing.TB, err error) {
	t.Helper()
	if err == nil {
		return
	}
	got := text.Chinese.Error(err)
	if got == err.Error() || !han.MatchString(got) || EnglishIn(got) != "" {
		t.Errorf("not wholly in Chinese: %s", got)
	}
}

// ReadPNG loads a picture.
func ReadPNG(path string) (image.Image, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(data))
}

// WritePNG saves a picture.
func WritePNG(path string, img image.Image) error {
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o666)
}
