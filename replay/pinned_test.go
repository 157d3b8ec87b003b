package replay_test

import (
	"fmt"
	"hash/fnv"
	"io"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// dice is a linear congruential generator, written out so that no library can change the cases.
type dice uint64

func (d *dice) below(n int) int {
	*d = *d*6364136223846793005 + 1442695040888963407
	return int(uint64(*d>>33) % uint64(n))
}

// decimal returns a number from low up to high, with five places that reading has to round.
func (d *dice) decimal(low, high int) string {
	return fmt.Sprintf("%de-5", int64(low)*100_000+int64(d.below((high-low)*100_000)))
}

// pinnedCase returns the text of a crowded level around (at, at), and of a long walk in it.
func pinnedCase(d dice, at int) (level, script string) {
	var text strings.Builder
	fmt.Fprintf(&text, "player: {position: [%d, %[1]d]}\ncolliders:\n", at)
	near := func() string { return d.decimal(at-30, at+30) }
	for range 150 {
		fmt.Fprintf(&text, "- {type: box, center: [%s, %s], size: [%s, %s], yaw: %s}\n", near(), near(), d.decimal(1, 4), d.decimal(1, 4), d.decimal(-400, 400))
		fmt.Fprintf(&text, "- {type: cylinder, center: {x: %s, y: %s, z: %s}, radius: %s}\n", near(), d.decimal(0, 1), near(), d.decimal(1, 2))
	}
	level = text.String()
	text.Reset()
	for range 100 {
		fmt.Fprintf(&text, "at:%s,%s speed:%s radius:0.%d dt:0.0%d\n", near(), near(), d.decimal(2, 12), 200+d.below(700), 30+d.below(60))
		for range 25 {
			keys := []string{"W", "WD", "D", "SD", "S", "SA", "A", "WA", "."}[d.below(9)]
			fmt.Fprintf(&text, "%s*%d 0.%d,-0.%d*%d ", keys, 1+d.below(30), 100+d.below(600), 100+d.below(600), 1+d.below(10))
		}
	}
	return level, text.String()
}

// TestPinnedWalks holds every processor to the same results, from the text of a level and a script
// to the bytes of a replay's ticks. If one of these numbers changes, recordings stop verifying.
func TestPinnedWalks(t *testing.T) {
	for _, pin := range []struct {
		at   int
		want string
	}{
		{0, "colliders ea28df414c225813, 51967 ticks, hash 09a022a330f5e097, lines 30756600e58299c2"},
		{-99_000, "colliders 6e3b7e8f209053fa, 51967 ticks, hash af583efb82f3a097, lines 6e0c8b3e2540677d"},
	} {
		levelText, scriptText := pinnedCase(1, pin.at)
		level, err := levels.Parse("pinned", []byte(levelText))
		if err != nil {
			t.Fatal(err)
		}
		colliders, lines := fnv.New64a(), fnv.New64a()
		for _, c := range level.Colliders {
			fmt.Fprintf(colliders, "%d %d %d %d %d %d\n", c.Center, c.Radius, c.HalfX, c.HalfZ, c.Right, c.Forward)
		}
		player := replay.NewPlayer(level.World(), level.Player)
		play(t, player, parse(t, scriptText), lines)
		got := fmt.Sprintf("colliders %016x, %d ticks, hash %016x, lines %016x", colliders.Sum64(), player.Ticks(), player.Hash(), lines.Sum64())
		if got != pin.want {
			t.Errorf("around %d:\n got %s\nwant %s", pin.at, got, pin.want)
		}
	}
}

func play(t *testing.T, player *replay.Player, script replay.Script, w io.Writer) {
	writer, err := replay.NewWriter(w, nil)
	if err == nil {
		err = player.Play(script, writer.Write)
	}
	if err != nil || writer.Flush() != nil {
		t.Fatal(err)
	}
}
