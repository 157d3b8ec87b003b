package viewer

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contactlens/contactlens/internal/core/store/storetest"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/model"
)

var monkeys = flag.Int("monkeys", 4, "how many seeds of random keys and clicks to try")

func TestRandomKeysAndClicksOnGrowingLogs(t *testing.T) {
	keys := strings.Fields("Space Comma Period BracketLeft BracketRight Home End R B V G O U E J Escape Enter Delete Ctrl+Z Ctrl+A Ctrl+D")
	for seed := range uint64(*monkeys) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				files, memory := storetest.New(nil)
				d, r := &driver{t: t}, rand.New(rand.NewPCG(seed, 0))
				d.restart(host.Config{Store: files, Interactive: true, File: "a.jsonl", Against: "b.jsonl"})
				games := []*testkit.Game{{Files: memory, Path: "a.jsonl", Rand: r}, {Files: memory, Path: "b.jsonl", Rand: r}}
				for range 150 {
					layout := d.state().Layout // the toolbar and the tabs would start checks, which take long
					at := draw.Pt(r.Float64()*layout.Size.X, 90+r.Float64()*(layout.Size.Y-90))
					switch chance := r.IntN(20); {
					case chance < 7:
						games[r.IntN(2)].Write()
					case chance < 14:
						d.press(keys[r.IntN(len(keys))])
					case chance < 15:
						d.hold("W", 3)
					case chance < 16:
						d.model.Do(model.Drop([]string{"a.jsonl", "b.jsonl"}))
					default: // a press may outlast a game
						d.send(host.Event{Kind: []host.Kind{host.PointerDown, host.PointerMove, host.PointerUp}[r.IntN(3)], At: at})
					}
					time.Sleep(100 * time.Millisecond)
					synctest.Wait()
					d.Advance(oneTick)
					if !strings.Contains(d.words(), "Open") {
						t.Fatalf("the window shows only %q", d.words())
					}
				}
			})
		})
	}
}
