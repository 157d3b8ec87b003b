package desync_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/replay"
)

var (
	minutes = flag.Int("minutes", 20, "the length of the benchmarks' match")
	saveLog = flag.String("save-log", "", "a file to write the benchmarks' log to")
)

// longLog has about 250,000 lines and 30 MB for each 20 minutes.
func longLog(b *testing.B) []byte {
	const ticksAMinute = 900
	var log bytes.Buffer
	playGame(&log, 1, 13, *minutes*ticksAMinute, true)
	if *saveLog != "" {
		must(0, os.WriteFile(*saveLog, log.Bytes(), 0o666))
	}
	b.Logf("%d lines, %d bytes", bytes.Count(log.Bytes(), []byte("\n")), log.Len())
	b.ReportAllocs()
	return log.Bytes()
}

func openBytes(log []byte) *store.Recording {
	reader := must(replay.NewReader("log", bytes.NewReader(log)))
	return &store.Recording{Path: "log", Reader: reader, Level: reader.Level()}
}

func BenchmarkDiffOfAMatch(b *testing.B) {
	log := longLog(b)
	for b.Loop() {
		if r := must(desync.Diff(desync.Ignore{}, openBytes(log), openBytes(log))); r.Mismatch != nil {
			b.Fatal(r.Mismatch)
		}
	}
}

// Ten phones have played the same match, but for a difference at its very end. With own-lines, each also has an "at" of
// its own on every tick, so that no two are twins.
func BenchmarkDiffOfTenGzippedLogs(b *testing.B) {
	log := longLog(b)
	for _, name := range []string{"same-lines", "own-lines"} {
		b.Run(name, func(b *testing.B) {
			var files [10]bytes.Buffer
			for i := range files {
				own, w := log, gzip.NewWriter(&files[i])
				if name == "own-lines" {
					own = bytes.ReplaceAll(log, []byte(`"state":{"rng"`), fmt.Appendf(nil, `"at":"%d","state":{"rng"`, i))
				}
				w.Write(own)
				fmt.Fprintf(w, `{"tick":%d,"state":{"won":%t}}`, *minutes*900, i == 7)
				w.Close()
				if *saveLog != "" {
					must(0, os.WriteFile(fmt.Sprintf("%s.%s.%d.gz", *saveLog, name, i), files[i].Bytes(), 0o666))
				}
			}
			for b.Loop() {
				var recordings []*store.Recording
				for i := range files {
					recordings = append(recordings, openBytes(files[i].Bytes()))
				}
				if r := must(desync.Diff(desync.Ignore{}, recordings...)); r.Pair != [2]int{0, 7} {
					b.Fatal(r.Groups)
				}
			}
		})
	}
}

func BenchmarkVerifyOfAMatch(b *testing.B) {
	log := longLog(b)
	for b.Loop() {
		if r := must(desync.Verify(openBytes(log))); r.Mismatch != nil {
			b.Fatal(r.Mismatch)
		}
	}
}

// Each round takes the last two ticks of a long match back and gives them again, as a game that predicts does.
func BenchmarkUpdateOfAComparison(b *testing.B) {
	log := splitLines(string(longLog(b)))
	last := tickOf(log[len(log)-1])
	again := append([]string{fmt.Sprintf(`{"rollback":%d}`, last-1)}, between(log, last-1, last)...)
	var growing match.Builder
	whole, c := grow(new(match.Builder), log[1:]...), desync.NewComparison(desync.Side{Name: "a", Level: yard()}, desync.Side{Name: "b", Level: yard()})
	c.Update(whole, grow(&growing, log[1:]...))
	for b.Loop() {
		if d := cmp.Or(c.Update(whole, grow(&growing, again[0])), c.Update(whole, grow(&growing, again[1:]...))); d != nil {
			b.Fatal(d)
		}
	}
}
