package viewer

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// writeLongMatch writes 20 minutes of 14 units that wander about arena: 250,000 lines and 30 MB.
func writeLongMatch(b *testing.B, path string) {
	const ticks, units = 18_000, 14
	source, _ := assets.Level("arena")
	level, err := levels.Parse("arena", source)
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	check(err)
	var log bytes.Buffer
	writer, err := replay.NewMatchWriter(&log, level)
	check(err)
	game, random := replay.NewMatch(level), rand.New(rand.NewPCG(1, 1))
	var lines [units]replay.Event
	var solved replay.Event
	for tick := range int64(ticks) {
		for i := range lines {
			line := &lines[i]
			line.Unit, line.Number, line.Kind, line.Change = "a-hero-or-minion-"+strconv.Itoa(i), tick+1, replay.KindMove, replay.Change{}
			if tick == 0 {
				line.Kind, line.Change.Start = replay.KindSpawn, &level.Player.Position
			} else if tick%30 == 1 {
				line.Input = topdown.Vec(draw.Polar(1, random.Float64()*2*math.Pi))
			}
			check(game.Step(line, &solved))
			solved.Has &= replay.FieldPos | replay.FieldDir | replay.FieldAdjust
			check(writer.WriteEvent(&solved))
		}
	}
	check(cmp.Or(writer.Flush(), os.WriteFile(path, log.Bytes(), 0o666)))
}

// untilAt runs a window's loop, at 60 frames a second, until a tick is on show. It returns the longest frame.
func untilAt(a *app, tick int) (longest time.Duration) {
	for frames := time.Tick(time.Second / 60); ; <-frames {
		began := time.Now()
		if a.Advance(0) {
			a.Frame()
		}
		if longest = max(longest, time.Since(began)); a.model.State().Timeline().Cursor() == tick {
			return longest
		}
	}
}

func BenchmarkMatch(b *testing.B) {
	path := filepath.Join(b.TempDir(), "long.jsonl")
	writeLongMatch(b, path)
	open := func(b *testing.B) (*app, time.Duration) {
		began := time.Now()
		v, err := Start(host.Config{File: path, Interactive: true})
		if err != nil {
			b.Fatal(err)
		}
		return v.(*app), max(time.Since(began), untilAt(v.(*app), 18_000))
	}
	b.Run("open", func(b *testing.B) {
		var longest time.Duration
		for b.Loop() {
			a, frame := open(b)
			longest = max(longest, frame)
			a.Close()
		}
		b.ReportMetric(longest.Seconds()*1000, "ms/longest-frame")
	})
	b.Run("seek and frame", func(b *testing.B) {
		a, _ := open(b)
		defer a.Close()
		for tick := 0; b.Loop(); tick += 7919 {
			a.model.Do(model.Seek(tick % 18_000))
			a.Advance(0)
			a.Frame()
		}
	})
	b.Run("from a line to its frame", func(b *testing.B) {
		writeLongMatch(b, path) // without the lines of an earlier round
		a, _ := open(b)
		defer a.Close()
		log, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
		if err != nil {
			b.Fatal(err)
		}
		defer log.Close()
		for tick := 18_001; b.Loop(); tick++ {
			fmt.Fprintf(log, `{"tick":%d,"state":{"rng":%[1]d}}`+"\n", tick)
			untilAt(a, tick)
		}
	})
}
