package desync_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/replay"
)

const bare = `{"contactlens":2}`

// grow adds lines, which have no header, to a log.
func grow(b *match.Builder, lines ...string) match.Log {
	reader := must(replay.NewReader("log", strings.NewReader(bare+"\n"+strings.Join(lines, "\n"))))
	for e := new(replay.Event); ; b.Add(e) {
		if err := reader.NextEvent(e); err == io.EOF {
			return b.Log()
		} else if err != nil {
			panic(err)
		}
	}
}

// Whenever the lines arrive, nothing is reported but the difference that the whole logs have.
func TestGrowingLogsNeverDifferEarlyOrElsewhere(t *testing.T) {
	log := generate(1, 2, 300)
	all := mutations(log)
	testkit.Check(t, func(t *rapid.T) {
		m := all[rapid.Uint64().Draw(t, "mutation")*0x9e3779b97f4a7c15%uint64(len(all))]
		changed, tick := m.apply(log), tickOf(log[m.index])
		first := max(tick-rapid.Int64Range(0, 200).Draw(t, "back"), 1)
		rest := [2][]string{rolledBack(log, log, first, tick+2)[1:], rolledBack(changed, changed, max(tick-2, 1), tick+9)[1:]}
		if rapid.Bool().Draw(t, "swap") {
			slices.Reverse(rest[:])
		}
		var builders [2]match.Builder
		var logs [2]match.Log
		c, got := desync.NewComparison(desync.Side{Name: "a", Level: yard()}, desync.Side{Name: "b", Level: yard()}), ""
		for len(rest[0])+len(rest[1]) > 0 {
			for side, lines := range rest {
				n := min(len(lines), 150)
				if n > 0 && max(tickOf(lines[n-1]), tickOf(lines[0])) >= tick-1 && tickOf(lines[0]) <= tick+1 {
					n = min(n, 4)
				}
				n = rapid.IntRange(min(n, 1), n).Draw(t, "lines")
				logs[side], rest[side] = grow(&builders[side], lines[:n]...), lines[n:]
			}
			got = pin(c.Update(logs[0], logs[1]))
			if got != "same" && got != m.want || c.Err() != nil {
				t.Fatalf("got %s, %v, want %s", got, c.Err(), m.want)
			}
		}
		if final := pin(c.Finish(logs[0], logs[1])); final != m.want || tick < 300 && got != m.want {
			t.Fatalf("got %s and then %s, want %s", got, final, m.want)
		}
	})
}

func rng(tick, value int) string { return fmt.Sprintf(`{"tick":%d,"state":{"rng":%d}}`, tick, value) }

func rngs(first, last int) (lines []string) {
	for tick := first; tick <= last; tick++ {
		lines = append(lines, rng(tick, tick))
	}
	return lines
}

func TestAComparisonFollowsRollbacksAndRestarts(t *testing.T) {
	var a, b match.Builder
	c, whole := desync.NewComparison(desync.Side{Name: "a"}, desync.Side{Name: "b"}), grow(&a, rngs(1, 3000)...)
	expect(t, pin(c.Update(whole, match.Log{})), "same")
	expect(t, pin(c.Update(whole, grow(&b, append(rngs(1, 2500), rng(2501, 0))...))), "same")
	expect(t, pin(c.Update(whole, grow(&b, rng(2502, 2502)))), "2501  state.rng")
	expect(t, pin(c.Update(whole, grow(&b, `{"rollback":1600}`))), "same")
	expect(t, pin(c.Update(whole, grow(&b, rng(1600, 0), rng(1601, 0)))), "1600  state.rng")
	expect(t, pin(c.Update(whole, grow(&b, `{"confirmed":1599}`))), "same")
	expect(t, pin(c.Update(whole, grow(&b, `{"rollback":1600}`, rng(1600, 1600), rng(1601, 0), `{"confirmed":1600}`))), "same")
	expect(t, pin(c.Update(whole, grow(&b, `{"confirmed":1601}`))), "1601  state.rng")

	b = match.Builder{}
	expect(t, pin(c.Update(whole, grow(&b, rngs(1, 5)...))), "same")
	expect(t, pin(c.Finish(whole, b.Log())), "6  length")
	expect(t, pin(c.Update(whole, b.Log())), "same")
	expect(t, pin(c.Update(whole, grow(&b, rng(6, 0), rng(7, 0)))), "6  state.rng")

	ghost := grow(new(match.Builder), `{"tick":1,"unit":"x","gone":true}`)
	expect(t, pin(c.Finish(ghost, ghost))+" "+fmt.Sprint(c.Err()), `same a:2: unit "x" is not there`)
}

// This tries the changes through a Comparison, which plays few ticks for each. Each arrives by a rollback.
func TestLargeChangesToGrowingRealMatchesArePinned(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	for _, name := range []string{"match.jsonl", "crowd.jsonl"} {
		log, tried := realLog(t, name), 0
		level, last := open(name, log[:1], nil).Level, tickOf(log[len(log)-1])
		whole, changed, c := grow(new(match.Builder), log[1:]...), new(match.Builder), desync.NewComparison(desync.Side{Name: "a", Level: level}, desync.Side{Name: "b", Level: level})
		all, from := mutations(log), int64(1)
		for i := 0; i < len(all); i, tried = i+max(*every/20, 1), tried+1 {
			m, tick := all[i], tickOf(log[all[i].index])
			m.index -= len(between(log, 0, from-1))
			lines := append([]string{fmt.Sprintf(`{"rollback":%d}`, from)}, m.apply(between(log, from, tick+1))...)
			compare := c.Update
			if tick == last {
				compare = c.Finish
			}
			if got := pin(compare(whole, grow(changed, lines...))); got != m.want || c.Err() != nil {
				t.Fatalf("got %q, %v, want %q\n%s\nbecame: %s", got, c.Err(), m.want, log[all[i].index], m.line)
			}
			from = tick
		}
		t.Logf("%s: %d of %d changes", name, tried, len(all))
	}
}
