package cli_test

import (
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkGIF films 600 ticks: of the whole window, of the view alone, and close up, where the
// camera follows the body.
func BenchmarkGIF(b *testing.B) {
	for _, c := range []struct{ name, flags string }{{"window", ""}, {"view", "--view-only"}, {"following", "--view-only --zoom 80"}} {
		b.Run(c.name, func(b *testing.B) {
			args := []string{"shot", "tour", "--input", "W*100 D*100 S*100 A*100 WD*100 SA*100", "-o", filepath.Join(b.TempDir(), "walk.gif")}
			for b.Loop() {
				status, _, stderr := execute(append(args, strings.Fields(c.flags)...)...)
				if status != 0 {
					b.Fatal(stderr)
				}
			}
		})
	}
}
