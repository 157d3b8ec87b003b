package document_test

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

// Random slips make YAML that nobody would write on purpose. Such a file may defeat the patcher,
// but it must then stay as it was, and the edits must still be saved under another name.
func TestOddFilesLoseNothing(t *testing.T) {
	slips := []string{" ", "\t", "\n", "\r", "\n  ", "? ", "! ", "!!map ", "!!seq ", "&x ", ",", "#", " #", "\u0085", "\u2028", "\ufeff", "'", `\`, "-", ""}
	dir := t.TempDir()
	path, other := filepath.Join(dir, "level.yaml"), filepath.Join(dir, "other.yaml")
	defeated := 0
	for seed := range uint64(*styledLevels) {
		s := &styler{Rand: rand.New(rand.NewPCG(seed, 8))}
		text, _ := s.level()
		for range 6 {
			at := s.IntN(len(text))
			slipped := text[:at] + s.pick(slips...) + text[at+s.IntN(2):]
			if _, err := levels.Parse("", []byte(slipped)); err == nil {
				text = slipped
			}
		}
		write(t, path, text)
		d := load(t, path)
		for range 4 {
			if err := d.Apply(s.edit(d.Level())); err != nil && !strings.Contains(err.Error(), "anchor") {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
		if err := save(d); err != nil {
			defeated++
			t.Logf("seed %d: %v\n%q", seed, err, text)
			testkit.WantText(t, path, text)
			testkit.Must(t, store.Disk().Save(d, other, store.Replace))
		}
		wantSaved(t, d)
	}
	if defeated > *styledLevels/50 {
		t.Errorf("%d of %d files could not be patched", defeated, *styledLevels)
	}
}

func TestALevelWithTheEscapesOfJSONIsEditedInPlace(t *testing.T) {
	const before = `{"colliders":[{"type":"box","name":"a\/b\ud83d\ude00","center":[0,5],"size":[10,1]},]}`
	d := open(t, before)
	apply(t, d, moveX(0, 2048))
	testkit.Must(t, save(d))
	testkit.WantText(t, d.Path(), strings.Replace(before, "[0,5]", "[2,5]", 1))
}
