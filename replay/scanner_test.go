package replay_test

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/replay"
)

// The reader has a quick way for small and tidy numbers, and encoding/json is its slow twin.
func TestAVectorReadsAsEncodingJSONReadsIt(t *testing.T) {
	number := rapid.OneOf(rapid.StringMatching(`-?(0|[1-9][0-9]{0,10})`), rapid.StringMatching(`[-+ ]?[0-9]{0,3}[ .e-]?[0-9]?`))
	testkit.Check(t, func(t *rapid.T) {
		for range 20 {
			vector := "[" + strings.Join(rapid.SliceOfN(number, 2, 4).Draw(t, "numbers"), ",") + "]"
			var want []fixmath.Num
			valid := json.Unmarshal([]byte(vector), &want) == nil && len(want) == 3

			var tick replay.Tick
			reader, err := replay.NewReader("log", strings.NewReader(`{"input":[0,0,0],"pos":`+vector+"}"))
			if err == nil {
				err = reader.Next(&tick)
			}
			if valid != (err == nil) || valid && tick.Position != (fixmath.Vec{X: want[0], Y: want[1], Z: want[2]}) {
				t.Fatalf("%s gives %v, %v", vector, tick.Position, err)
			}
		}
	})
}
