package desync_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/replay"
)

// own is short for a game with its own solver.
func own(scale int64, log string) []string {
	lines := short(log)
	lines[0] = fmt.Sprintf(`{"contactlens":2,"solver":"own","scale":%d}`, scale)
	return lines
}

func diffAll(logs ...[]string) (*desync.Result, error) {
	var recordings []*store.Recording
	for i, log := range logs {
		recordings = append(recordings, open(string(rune('a'+i)), log, nil))
	}
	return desync.Diff(desync.Ignore{}, recordings...)
}

// placed is story with the places in the code before it.
func placed(t *testing.T, logs ...[]string) string {
	t.Helper()
	r, err := diffAll(logs...)
	if err != nil || r.Mismatch == nil {
		return story(t, r, err)
	}
	return fmt.Sprint(r.Mismatch.At, " ", story(t, r, err))
}

func TestOneRawUnitIsPinnedAtEachScale(t *testing.T) {
	const log = `1 x "spawn":[%d,0,0],"radius":%d; 2 x "pos":[0,0,%d],"dir":[%d,0,0],"contacts":[{"collider":0,"normal":[%d,0,0]}]; ` +
		`3 x "moved":[%d,0,0]; 4 x "state":{"hp":%d},"fixed":true; 5 x "event":"hit","data":%d,"fixed":true`
	fields := []string{"1 x spawn", "1 x radius", "2 x pos", "2 x dir", "2 x contacts", "3 x moved", "4 x state.hp", "5 x event"}
	for _, scale := range []int64{1, 100, 1000, 1024, 1 << 16, 1 << 32} {
		for _, units := range []int64{-100_000, 0, 100_000} {
			far := units * scale
			with := func(changed int) []string {
				values := []any{far, scale, far, scale, scale, far, far, far}
				if changed >= 0 {
					values[changed] = values[changed].(int64) + 1
				}
				return own(scale, fmt.Sprintf(log, values...))
			}
			expect(t, pinResult(diffAll(with(-1), with(-1))), "same$")
			for i, want := range fields {
				r := must(diffAll(with(-1), with(i)))
				if pinResult(r, nil) != want {
					t.Fatalf("at %d units of %d: got %s, want %s", units, scale, pinResult(r, nil), want)
				}
				if d := r.Mismatch.Differences[0]; d.Scale != replay.Scale(scale) || d.Scale.InUnits(d.A) == d.Scale.InUnits(d.B) {
					t.Errorf("at %d units of %d, it does not show: %+v", units, scale, d)
				}
			}
		}
	}
	expect(t, placed(t, own(1000, `1 x "spawn":[0,0,0]`), own(1024, `1 x "spawn":[0,0,0]`)), "a has the scale 1000 and b has 1024")
}

func TestTheRulesOfEventsChecksumsAndPlaces(t *testing.T) {
	draw := func(value int, at string) string {
		return fmt.Sprintf(`2 - "event":"random","data":%d,"at":%q; `, value, at)
	}
	const hit, heal = `2 x "event":"hit","at":"A:1"; `, `2 x "event":"heal","at":"B:2"; `
	for name, c := range map[string]struct{ a, b, want string }{
		"places are not compared": {draw(1, "A:1"), draw(1, "A:2"), "same$"},
		"data":                    {draw(1, "A:1"), draw(2, "A:1"), `\[A:1 A:1\] 2  event {"event":"random","data":1} {"event":"random","data":2}$`},
		"an extra draw":           {draw(1, "A:1") + draw(2, "C:3"), draw(1, "A:1") + draw(2, "B:2") + draw(3, "C:3"), `\[ B:2\] 2  event null {"event":"random","data":2}`},
		"another event":           {hit, heal, `\[A:1 B:2\] 2 x event {"event":"hit"} {"event":"heal"}`},
		"another order":           {hit + heal, heal + hit, `\[A:1 B:2\] 2 x order .*"name":"hit"} .*"name":"heal"} .* "hit" of x before "heal" of x`},
		"objects by path":         {`1 x "state":{"e":{"h":1,"r":2}}`, `1 x "state":{"e":{"r":2,"h":3}}`, `\[ \] 1 x state.e.h 1 3$`},
		"null removes a key":      {`1 x "state":{"t":5,"t2":1}; 2 x "state":{"t":null}`, `1 x "state":{"t":5,"t2":1}; 2 x "state":{"t":5}`, `\[ \] 2 x state.t null 5`},
		"null removes an object":  {`1 x "state":{"e":{"h":1}}; 2 x "state":{"e":null}`, `1 x "state":{"e":{"h":1}}; 2 x "state":{}`, `\[ \] 2 x state.e.h null 1`},
		"null is as no key":       {`1 x "state":{"t":5,"t2":1,"e":{"h":null}}; 1 x "state":{"t":null}`, `1 x "state":{"t2":1}`, "same$"},
		"null after the end":      {`1 x "state":{"e":{"h":1}}; 2 x "state":{"e":null}`, `1 x "state":{"e":{"h":1}}`, `\[ \] 2  length`},
		"an object is emptied":    {`1 x "state":{"e":{"h":1}}; 2 x "state":{"e":{}}`, `1 x "state":{"e":{"h":1}}; 2 x "state":{"e":{"h":1}}`, `\[ \] 2 x state.e {} null`},
		"other rates":             {`1 - "checksum":1; 2 - "checksum":2; 3 - "checksum":3; 4 - "checksum":4`, `1 - "checksum":1; 3 - "checksum":3`, "same$"},
		"no sample in common":     {`1 - "checksum":1; 3 - "checksum":3`, `2 - "checksum":2; 4 - "checksum":4`, "unchecked"},
		"a checksum":              {`1 - "checksum":"a"`, `1 - "checksum":"b"`, `\[ \] 1  checksum "a" "b" \| All else`},
		"state before it":         {`1 - "checksum":1; 1 x "state":{"hp":1},"at":"A:1"`, `1 - "checksum":2; 1 x "state":{"hp":2},"at":"A:1"`, `\[A:1 A:1\] 1 x state.hp 1 2$`},
		"a missed write": {
			`1 x "state":{"hp":9},"at":"Hit:1"; 1 x "state":{"hp":8},"at":"Buff:2"; 1 x "state":{"hp":7},"at":"Aura:3"`,
			`1 x "state":{"hp":9},"at":"Hit:1"; 1 x "state":{"hp":8},"at":"Aura:3"`, `\[Buff:2 Aura:3\] 1 x state.hp 7 8$`},
		"a missed last write": {
			`1 x "state":{"hp":9},"at":"Hit:1"; 1 x "state":{"hp":8},"at":"Buff:2"`, `1 x "state":{"hp":9},"at":"Hit:1"`, `\[Buff:2 \] 1 x state.hp 8 9$`},
		"state that leads to a move": {
			xy + `2 x "state":{"slow":1},"at":"Buff:2"; 2 x ` + north + `,"pos":[0,0,1],"at":"Move:9"`,
			xy + `2 x "state":{"slow":2},"at":"Buff:2"; 2 x ` + north + `,"pos":[0,0,2],"at":"Move:9"`, `\[Buff:2 Buff:2\] 2 x pos `},
	} {
		t.Run(name, func(t *testing.T) { expect(t, placed(t, short(c.a), short(c.b)), c.want) })
	}
}

func TestAGameWithItsOwnSolverIsOnlyJudged(t *testing.T) {
	const spawn = `1 x "spawn":[0,0,3400],"radius":500; `
	for log, want := range map[string]string{
		spawn + `2 x "pos":[0,0,3499]`:                                                    "same$",
		spawn + `2 x "position":[0,0,3600],"state":{"hp":1}`:                              `.*:3:22: "position" is not a field`,
		spawn + `2 x "pos":[0,0,3600]`:                                                    "same ! breach x 2  x1$",
		spawn + `2 x "moved":[0,0,0],"why":"dash"; 3 x "pos":[0,0,10]`:                    "same$",
		`1 x "spawn":[0,0,0]; 2 x "moved":[0,0,6000],"why":"blink"; 3 x "pos":[0,0,6010]`: "same ! over-wall x 2 blink x1 ! escape x 2 blink x1$",
		spawn + `2 x "state":{"hp":1}`:                                                    "unchecked$",
		spawn + `2 x "pos":[0,0,0],"contacts":[{"collider":9}]`:                           "a:3: there is no collider 9",
	} {
		r, err := desync.Verify(open("a", own(1000, log), yard()))
		expect(t, story(t, r, err), want)
	}
	r, err := desync.Verify(open("a", own(1000, spawn+`2 x "pos":[0,0,0]`), nil))
	expect(t, story(t, r, err), "unchecked .* --level")
}

func TestRepeatedTicksAreComparedWithTheirFirstRun(t *testing.T) {
	const begin, again = `1 x "state":{"hp":1}; 2 x "state":{"hp":2},"at":"A:1"; 3 x "state":{"mp":3}; `, `{"rollback":2,"repeat":true}; `
	for name, c := range map[string]struct{ rest, want string }{
		"the same":        {again + `2 x "state":{"hp":2}; 3 x "state":{"mp":3}` + end, "same$"},
		"restated":        {`{"rollback":3,"repeat":true}; 3 x "state":{"mp":3,"hp":2}` + end, "same$"},
		"another value":   {again + `2 x "state":{"hp":5},"at":"A:1"; 3 x "state":{"mp":3}` + end, `\[A:1 A:1\] 2 x state.hp 2 5`},
		"a line less":     {again + `2 x "state":{"hp":2}` + end, `\[ \] 3 x state.mp 3 null`},
		"at the end":      {again + `2 x "state":{"hp":5}`, `\[A:1 \] 2 x state.hp 2 5`},
		"withdrawn again": {again + `2 x "state":{"hp":5}; {"rollback":2}; 2 x "state":{"hp":2}` + end, `\[A:1 \] 2 x state.hp 2 5`},
		"no repeat":       {`{"rollback":2}; 2 x "state":{"hp":5}` + end, "same$"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, placed(t, short(begin+c.rest), short(begin+c.rest)), c.want) })
	}

	// A game that tests itself runs its last ticks again after each one.
	log := generate(2, 2, 1500)
	tested := between(log, 0, 3)
	for tick := int64(4); tick <= 1500; tick++ {
		tested = append(append(append(tested, between(log, tick, tick)...), fmt.Sprintf(`{"rollback":%d,"repeat":true}`, tick-2)), between(log, tick-2, tick)...)
	}
	if r := must(desync.Verify(open("a", tested, nil))); r.Differs() || !r.Kinds.Has(replay.KindRollback) {
		t.Errorf("got %+v", r)
	}
	at := slices.Index(tested, `{"rollback":1400,"repeat":true}`) - 1
	r := must(desync.Verify(open("a", edited(tested, at, `"rng":`, `"rng":-`), nil)))
	if pinResult(r, nil) != "1402  state.rng" || !r.Mismatch.Repeat || r.Mismatch.Lines[0] != at+1 {
		t.Errorf("got %+v", r.Mismatch)
	}
}

func TestManyLogsAreGrouped(t *testing.T) {
	log := func(first, last int, wrong ...int) []string {
		lines := append([]string{bare}, rngs(first, last)...)
		if wrong != nil {
			lines[wrong[0]-first+1] = rng(wrong[0], wrong[1])
		}
		return lines
	}
	whole, sum := log(1, 9), func(value int) []string { return append(log(1, 9), fmt.Sprintf(`{"tick":9,"checksum":%d}`, value)) }
	for name, c := range map[string]struct {
		logs [][]string
		want string
	}{
		"all agree":          {[][]string{whole, whole, whole}, `\[\] \[\] same$`},
		"the first is odd":   {[][]string{log(1, 9, 4, 0), whole, whole}, `\[\[1 2\] \[0\]\] \[\] 4  state.rng 4 0$`},
		"three groups":       {[][]string{log(1, 9, 4, 1), log(1, 9, 4, 0), whole, whole, log(1, 9, 4, 0), whole}, `\[\[2 3 5\] \[1 4\] \[0\]\] \[\] 4  state.rng 4 0$`},
		"the earliest":       {[][]string{whole, log(1, 9, 6, 0), log(1, 9, 4, 0)}, `\[\[0 1\] \[2\]\] \[\] 4 `},
		"one drops out":      {[][]string{log(1, 3), whole, whole}, `\[\] \[\] same \| each file .*: a \(1 to 3\)$`},
		"absent":             {[][]string{log(1, 3), whole, log(7, 9), log(2, 9, 5, 0), log(3, 8)}, `\[\[1 4\] \[3\]\] \[0 2\] 5  state.rng 5 0`},
		"the first lacks it": {[][]string{whole, sum(1), sum(2)}, `\[\[0 1\] \[2\]\] \[\] 9  checksum 1 2`},
		"one shares nothing": {[][]string{whole, whole, log(20, 29)}, `\[\] \[\] unchecked .* a and c share nothing`},
	} {
		t.Run(name, func(t *testing.T) {
			r := must(diffAll(c.logs...))
			expect(t, fmt.Sprint(r.Groups, " ", r.Absent, " ", story(t, r, nil)), c.want)
		})
	}
	if _, err := diffAll(slices.Repeat([][]string{whole}, desync.MostLogs+1)...); err == nil {
		t.Error("it takes too many")
	}
}

// However many logs there are, and whichever have the same lines, the report is that of the two that part first.
func TestManyLogsDifferWhereAnyTwoDoFirst(t *testing.T) {
	log := generate(3, 2, 30)
	all := mutations(log)
	testkit.Check(t, func(t *rapid.T) {
		m := rapid.SampledFrom(all).Draw(t, "mutation")
		logs, count := [][]string{}, rapid.IntRange(3, 6).Draw(t, "logs")
		odd := rapid.IntRange(0, count-1).Draw(t, "odd")
		for i := range count {
			lines := log
			if i == odd {
				lines = m.apply(log)
			}
			first := rapid.Int64Range(1, 30).Draw(t, "rollback")
			lines = rolledBack(log, lines, first, first+2)
			if rapid.Bool().Draw(t, "other lines") {
				lines = edited(lines, len(between(log, 0, 1))-1, `}$`, fmt.Sprintf(`,"at":"%d"}`, i))
			}
			logs = append(logs, lines)
		}
		r, two := must(diffAll(logs...)), must(diffAll(log, logs[odd]))
		if pinResult(r, nil) != m.want || r.Differs() && (!slices.Equal(r.Groups[1], []int{odd}) || r.Mismatch.A != two.Mismatch.A || r.Mismatch.B != two.Mismatch.B) {
			t.Fatalf("got %v %+v, want %s of %d", r.Groups, r.Mismatch, m.want, odd)
		}
	})
}

// excerpt returns a log from a tick on, after lines that restate how things stood at its end.
func excerpt(log []string, tick, last int64) []string {
	recording, hashes := open("log", between(log, 0, tick), nil), map[string]uint64{}
	match := replay.NewMatch(recording.Level)
	for e := new(replay.Event); recording.Reader.NextEvent(e) == nil; {
		if p := must(match.Play(e)); e.Kind == replay.KindMove {
			hashes[e.Unit] = p.Solved.Hash
		} else if e.Kind == replay.KindGone {
			delete(hashes, e.Unit)
		}
	}
	var out strings.Builder
	writer := must(replay.NewLogWriter(&out, replay.Header{Level: recording.Level, Excerpt: &tick}))
	write := func(e replay.Event) {
		e.Number = tick
		must(0, writer.WriteEvent(&e))
	}
	for _, collider := range match.Off() {
		write(replay.Event{Kind: replay.KindSwitch, Collider: collider})
	}
	for _, u := range match.Units() {
		spawn, b := replay.Event{Kind: replay.KindSpawn, Unit: u.Name, Team: u.Team, Solid: u.Solid, State: match.State(u.Name)}, u.Body
		spawn.Change = replay.Change{Start: &b.Position, Speed: &b.Speed, Radius: &b.Radius, DT: &b.DT, Solver: &b.Solver}
		if hash, moved := hashes[u.Name]; moved {
			spawn.Has, spawn.Hash = replay.FieldHash, hash
		}
		write(spawn)
		skill := replay.Event{Kind: replay.KindSkill, Unit: u.Name}
		if skill.Position = u.Shown; u.Shown != b.Position {
			write(skill)
		}
	}
	write(replay.Event{Kind: replay.KindState, State: match.State("")})
	must(0, writer.Flush())
	return append(splitLines(out.String()), between(log, tick+1, last)...)
}

func TestAnExcerptVerifiesAndEqualsTheWholeLog(t *testing.T) {
	log, guess := generate(4, 3, 60), generate(5, 3, 60)
	for tick := int64(1); tick < 55; tick++ {
		part, whole := excerpt(log, tick, tick+5), rolledBack(guess, log, max(tick-1, 1), tick+2)
		rolled := slices.Concat(excerpt(log, tick, tick), between(guess, tick+1, tick+3), []string{fmt.Sprintf(`{"rollback":%d}`, tick+1)}, between(log, tick+1, tick+4))
		expect(t, pinResult(desync.Verify(open("part", part, nil))), "same$")
		expect(t, pinResult(desync.Verify(open("rolled", rolled, nil))), "same$")
		expect(t, pinDiff(whole, part)+pinDiff(rolled, whole)+pinDiff(part, rolled), "samesamesame$")
		expect(t, pinResult(diffAll(part, excerpt(log, tick+1, 60), whole, rolled)), "same$")

		standing := len(excerpt(log, tick, tick))
		lost := slices.Delete(slices.Clone(part), standing-1, standing)
		expect(t, pinDiff(whole, lost), fmt.Sprint(tick, "  state.rng$"))
		spawn := slices.IndexFunc(part, func(line string) bool { return strings.Contains(line, `"spawn"`) })
		expect(t, pinDiff(edited(part, spawn, `"spawn":\[(-?\d+),0,`, `"spawn":[$1,1,`), whole), fmt.Sprint(tick, " .* spawn$"))
	}
}

func TestTwoMatchesAreComparedInTheirOwnScale(t *testing.T) {
	play := func(x fixmath.Num) *replay.Match {
		match, log := replay.NewMatch(yard()), open("a", own(1<<32, fmt.Sprintf(`1 x "spawn":[0,0,0]; 2 x "pos":[%d,0,0]`, x)), nil)
		for e := new(replay.Event); log.Reader.NextEvent(e) == nil; {
			must(match.Play(e))
		}
		return match
	}
	expect(t, fmt.Sprint(desync.CompareUnit(play(5), play(6), "x")), `\[{spawn \[5,0,0\] \[6,0,0\] 4294967296}\]`)
}

func TestAnExcerptMayEndInMidTickOrInGuesses(t *testing.T) {
	const start, hit = `1 x "spawn":[0,0,0]; 2 x "state":{"hp":9}; `, `3 x "state":{"hp":8}; 3 x "event":"hit"; 3 x "state":{"hp":7}`
	part := func(rest string) []string {
		return append([]string{`{"contactlens":2,"excerpt":1}`}, short(start + rest)[1:]...)
	}
	whole := short(start + hit + end)
	for rest, want := range map[string]string{
		hit:                                     "same$",
		`3 x "state":{"hp":8}`:                  `same \| an excerpt ends on tick 3`,
		`3 x "state":{"hp":8}; {"confirmed":3}`: `\[ \] 3 x event {"event":"hit"} null`,
		strings.Replace(hit, "7", "6", 1):       `\[ \] 3 x state.hp 7 6`,
		hit + `; 3 x "event":"more"`:            `\[ \] 3 x event null`,
		`3 x "state":{"hp":0}; 4 - "event":"e"; {"confirmed":2}`: `unchecked \| tick 3 differs, but it is not confirmed`,
	} {
		expect(t, placed(t, whole, part(rest)), want)
	}
	r := must(diffAll(whole, part(`3 x "state":{"hp":0}; {"confirmed":2}`), short(start+hit+`; 9 - "state":{"rng":2}`), whole))
	expect(t, fmt.Sprint(pinResult(r, nil), r.Groups, r.Absent), `9  state.rng\[\[0 3\] \[2\]\] \[1\]`)
	right, wrong := part(hit+`; {"confirmed":2}`), part(`3 x "state":{"hp":0}; 4 - "event":"e"; {"confirmed":2}`)
	expect(t, placed(t, right, whole, right), "same")
	expect(t, placed(t, right, right, wrong), `unchecked \| tick 3 differs, but it is not confirmed`)
	expect(t, placed(t, wrong, whole, whole), `unchecked \| .*tick 3 differs, but it is not confirmed`)
}

// FuzzLogs verifies and compares any two logs. Whichever stands alone among three, the same tick must be found.
func FuzzLogs(f *testing.F) {
	const lines = `1 x "spawn":[0,0,0],"radius":500; 2 x "pos":[0,0,3600],"input":[0,0,9],"via":[[1,0,1]],"contacts":[{"collider":0}]; 2 x "moved":[0,0,6000]; ` +
		`3 x "event":"e","data":1,"at":"a"; 3 x "event":"e","at":"b"; 3 - "checksum":1; {"rollback":3,"repeat":true}; 3 x "event":"e","data":1,"at":"a"; ` +
		`3 x "event":"e"; 4 x "state":{"a":{"b":1}},"fixed":true; {"confirmed":4}; 5 x "gone":true`
	log := strings.Join(own(1000, lines), "\n")
	f.Add(log, strings.Replace(log, `"b":1`, `"b":2`, 1))
	f.Add(log, strings.Replace(log, `}`, `,"excerpt":1}`, 1))
	f.Add(strings.Join(short(lines), "\n"), strings.Join(short(xy+end[2:]), "\n"))
	level := yard()
	f.Fuzz(func(t *testing.T, a, b string) {
		opened := func(logs ...string) (recordings []*store.Recording) {
			for _, log := range logs {
				reader, err := replay.NewReader("log", strings.NewReader(log))
				if err != nil {
					t.Skip()
				}
				recordings = append(recordings, &store.Recording{Path: "log", Reader: reader, Level: level})
			}
			return recordings
		}
		desync.Verify(opened(a)[0])
		first, err := desync.Diff(desync.Ignore{}, opened(a, b, b)...)
		last, otherErr := desync.Diff(desync.Ignore{}, opened(a, a, b)...)
		if err == nil && otherErr == nil && (first.Differs() != last.Differs() || first.Mismatch != nil && last.Mismatch != nil && first.Mismatch.Tick != last.Mismatch.Tick) {
			t.Fatalf("got %+v, and then %+v", first, last)
		}
	})
}
