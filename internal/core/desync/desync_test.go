package desync_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/trouble"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// record returns the lines of a replay, so that tick n is at index n.
func record(level *levels.Level, script string) []string {
	var out strings.Builder
	writer := must(replay.NewWriter(&out, level))
	must(0, replay.NewPlayer(level.World(), level.Player).Play(must(replay.ParseScript("", script)), writer.Write))
	must(0, writer.Flush())
	return strings.Split(strings.TrimSpace(out.String()), "\n")
}

func open(name string, lines []string, level *levels.Level) *store.Recording {
	reader := must(replay.NewReader(name, strings.NewReader(strings.Join(lines, "\n"))))
	if level == nil {
		level = reader.Level()
	}
	return &store.Recording{Path: name, Reader: reader, Level: level}
}

func verify(lines []string, level *levels.Level) string {
	return summary(desync.Verify(open("a", lines, level)))
}

func diff(a, b []string) string {
	return summary(desync.Diff(desync.Ignore{}, open("a", a, nil), open("b", b, nil)))
}

// summary reads "agree 12" or "results 3: pos dir", and then the other findings.
func summary(r *desync.Result, err error) string {
	if err != nil {
		return err.Error()
	}
	verdict, more := fmt.Sprint("agree ", r.Agreed), r.Warnings
	if m := r.Mismatch; m != nil {
		verdict, more = fmt.Sprintf("%s %d:", []string{"results", "inputs", "length", "missing", "state"}[m.Cause], m.Tick), append(more, m.Hints...)
		for _, d := range m.Differences {
			verdict += " " + d.Field
		}
	}
	parts := []string{verdict, ""}
	if r.Levels != nil {
		parts[1] = r.Levels.Error()
	}
	for _, message := range more {
		parts = append(parts, message.Error())
	}
	for _, found := range r.Trouble {
		if found.Kind == trouble.Throw {
			parts = append(parts, fmt.Sprint("throw on tick ", found.Tick))
		}
	}
	return strings.Join(parts, ";")
}

func expect(t *testing.T, got, pattern string) {
	t.Helper()
	if !regexp.MustCompile("^" + pattern).MatchString(got) {
		t.Errorf("got %s, want %s", got, pattern)
	}
}

func corner() *levels.Level {
	return must(levels.Parse("corner", []byte(`colliders:
  - {name: north, type: box, center: [0, 1.5], size: [10, 1]}
  - {name: east, type: box, center: [1.8, 0], size: [1, 10]}`)))
}

const walk = "W*3 WD*4 . speed:8 SA*2 at:-1,0 solver:swept WD*6"

func edited(lines []string, index int, pattern, replacement string) []string {
	lines = slices.Clone(lines)
	lines[index] = regexp.MustCompile(pattern).ReplaceAllString(lines[index], replacement)
	return lines
}

func TestLogsOfTheCSharpLibrariesVerify(t *testing.T) {
	all := func(t *testing.T, pattern string, want int) {
		paths := must(filepath.Glob(pattern))
		for _, path := range paths {
			lines := strings.Split(strings.TrimSpace(string(testkit.Read(t, path))), "\n")
			level := must(levels.Load(strings.TrimSuffix(path, "jsonl") + "yaml"))
			warning := ""
			if at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, `"throws":true`) }); at >= 0 {
				warning = fmt.Sprintf(";throw on tick %d", at+1)
				inputs := edited(lines, at, `,"throws":true`, "")
				expect(t, verify(inputs, level), fmt.Sprintf("agree %d;%s$", len(lines), warning))
			}
			expect(t, verify(lines, level), fmt.Sprintf("agree %d;%s$", len(lines), warning))
		}
		if len(paths) != want {
			t.Errorf("found %d logs, want %d", len(paths), want)
		}
	}
	t.Run("reference", func(t *testing.T) { all(t, testkit.Testdata("walks", "*.jsonl"), 10) })
	t.Run("real", func(t *testing.T) { all(t, testkit.Scenes(t, "moba", "lane*.jsonl"), 2) })
}

func TestAStandstillAgainstAWallVerifies(t *testing.T) {
	lines := record(corner(), "WD*6 speed:0 WD*2 speed:0.001 W solver:swept W speed:0 WD at:0,0.8 W solver:classic at:0,0.8 W")
	expect(t, verify(lines, nil), "agree 13;$")
}

func TestFindingsInChinese(t *testing.T) {
	lines := record(corner(), walk)
	moved := edited(lines, 0, `1.5`, "1.6")
	cut := append(slices.Delete(slices.Clone(lines), 3, 4), `{"inp`)
	levelsDiffer := must(desync.Diff(desync.Ignore{}, open("a", lines, nil), open("b", moved, nil)))
	gap := must(desync.Verify(open("a", cut, nil)))
	shorter := must(desync.Diff(desync.Ignore{}, open("a", lines, nil), open("b", cut, nil)))
	messages := slices.Concat([]*text.Message{levelsDiffer.Levels.Message}, gap.Warnings, gap.Mismatch.Hints, shorter.Warnings)
	if len(messages) < 5 {
		t.Errorf("only %v", messages)
	}
	for _, message := range messages {
		testkit.Translated(t, message)
	}
}

// nudge changes each number, name and flag under value in turn, and calls try with its path.
func nudge(value any, path string, set func(any), try func(path string)) {
	var others []any
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			nudge(member, strings.TrimPrefix(path+"."+key, "."), func(v any) { value[key] = v }, try)
		}
	case []any:
		for i, element := range value {
			at := path
			if path == "contacts" {
				at = fmt.Sprintf("contacts[%d]", i)
			}
			nudge(element, at, func(v any) { value[i] = v }, try)
		}
	case float64:
		others = []any{value + 1, value - 1}
	case bool:
		others = []any{!value}
	case string:
		others = []any{map[string]string{"outcome": "idle", "hash": "0123456789abcdef", "solver": "classic"}[path]}
		if value == "idle" {
			others = []any{"free"}
		}
	}
	for _, other := range others {
		set(other)
		try(path)
		set(value)
	}
}

func TestEveryChangeOfOneUnitIsCaught(t *testing.T) {
	lines := record(corner(), walk)
	tried := map[string]bool{}
	for n := 1; n < len(lines); n++ {
		line := map[string]any{"stalled": false, "throws": false, "freed": false, "bounded": false}
		must(0, json.Unmarshal([]byte(lines[n]), &line))
		delete(line, "tick")
		nudge(line, "", nil, func(path string) {
			changed := slices.Clone(lines)
			changed[n], tried[path] = string(must(json.Marshal(line))), true
			want := fmt.Sprintf(" %d: %s;", n, regexp.QuoteMeta(path))
			if slices.Contains([]string{"input", "start", "speed", "solver"}, path) {
				expect(t, diff(lines, changed), "inputs"+want)
				return
			}
			expect(t, diff(lines, changed), "results"+want+";.* a agrees")
			expect(t, verify(changed, nil), "results"+want)
		})
	}
	for _, path := range strings.Fields("input start speed solver pos dir adjust outcome contacts[1].collider contacts[0].normal contacts[1].adjust cone.center cone.half_angle cone.angle via stalled throws freed bounded hash") {
		if !tried[path] {
			t.Errorf("the walk never had %s", path)
		}
	}
}

func TestLeftOutFields(t *testing.T) {
	lines := record(corner(), walk)
	for field, pattern := range map[string]string{"contacts": `,"contacts":\[.*\}\]`, "stalled": `,"stalled":true`, "cone": `,"cone":\{[^}]*\}`} {
		removed := edited(lines, 7, pattern, "")
		expect(t, verify(removed, nil), "results 7: "+field)
		expect(t, diff(lines, removed), "results 7: "+field)

		partial := edited(removed, 7, `,"outcome":"\w+"`, "")
		expect(t, verify(partial, nil), "agree 16;$")
		expect(t, diff(lines, partial), "agree 16;$")
	}
	expect(t, verify(edited(lines, 7, `"collider":\d,|"half_angle":\d+,`, ""), nil), "agree 16;$")
	expect(t, diff(lines, edited(lines, 9, `"speed":\d+,`, "")), "inputs 9: speed;")
	expect(t, diff(lines, edited(lines, 2, `"input"`, `"speed":5120,"start":[0,0,340],"input"`)), "agree 16;$")
}

func TestMidMatch(t *testing.T) {
	lines := record(corner(), walk)
	late := edited(lines[11:], 0, `"input"`, `"speed":8192,"input"`)
	expect(t, verify(late, corner()), "agree 6;;.*first hash is taken as given")
	expect(t, verify(edited(late, 1, `"hash":"\w+"`, `"hash":"0123456789abcdef"`), corner()), "results 12: hash;")
	expect(t, verify(lines[3:], corner()), `results 3: pos.*no "start"`)
	expect(t, diff(lines, late), "agree 6;;a begins at 1 and b at 11")
	expect(t, diff(lines[4:9], lines), "agree 5;")
	expect(t, diff(lines, edited(late, 2, `"dir":\[`, `"dir":[1`)), "results 13: dir;")
	expect(t, diff(lines[:5], late), "a and b have no tick in common")

	// A log that begins to hash in mid-match has other hashes than one that began with the match.
	fresh := edited(record(corner(), "at:-1,0 speed:8 solver:swept WD*6")[1:], 0, `"tick":1`, `"tick":11`)
	for i := 1; i < len(fresh); i++ {
		fresh = edited(fresh, i, `"tick":\d,`, "")
	}
	expect(t, verify(fresh, corner()), "agree 6;$")
	expect(t, diff(lines, fresh), "agree 6;;a begins at 1[^;]*;the hashes differ on tick 11,[^;]*$")
}

func TestGapsAndEnds(t *testing.T) {
	lines := record(corner(), walk)
	gap := slices.Delete(slices.Clone(lines), 2, 3)
	expect(t, verify(gap, nil), "results 3: .*1 missing, from number 2.*earlier ticks are missing")
	expect(t, diff(lines, gap), "agree 15;;b has gaps")
	expect(t, diff(lines, edited(gap, 4, `"hash":"\w+"`, `"hash":"0123456789abcdef"`)), "results 5: hash;")
	expect(t, diff(lines, edited(gap, 2, `"hash":"\w+"`, `"hash":"0123456789abcdef"`)), "agree 15;;the hashes differ on tick 3,")
	expect(t, verify(append(lines[:3:3], lines[2]), nil), "a:4: tick 2 follows tick 2")

	expect(t, diff(lines[:6], lines), "length 6:;;a has ended")
	expect(t, diff(lines, lines[:1]), "length 1:;;b has ended")
	cut := edited(lines, 16, `"dir".*`, "")
	expect(t, diff(lines, cut), "agree 15;;b:17: the last line is cut off")
	expect(t, diff(lines, edited(lines[:6], 5, `"dir".*`, "")), "length 6:")
}

// A hash that differs after a gap may only cover other ticks. It takes positions to call the walks the same.
func TestHashesThatWerePassedOverProveNothing(t *testing.T) {
	hashes := func(every, desync int) (lines []string) {
		for tick := every; tick <= 12; tick += every {
			lines = append(lines, fmt.Sprintf(`{"tick":%d,"hash":"%016x"}`, tick, tick+100*(tick/desync)))
		}
		return lines
	}
	for from, want := range map[int]string{99: "same", 6: "unchecked .* cannot be told from a desync$"} {
		r, err := desync.Diff(desync.Ignore{}, open("a", hashes(1, 99), nil), open("b", hashes(4, from), nil))
		expect(t, story(t, r, err), want)
	}
}

func TestDifferentLevels(t *testing.T) {
	lines := record(corner(), "S*2")
	for want, edit := range map[string]func(*levels.Level){
		`agree 2;$`:   func(l *levels.Level) { l.Name, l.Colliders[0].Name = "other", "other" },
		`agree 2;$()`: func(l *levels.Level) { l.Colliders[0].Forward.Z, l.Colliders[1].Right.X = -1024, -1024 },
		`agree 2;collider 1 \(east\) has half size`:   func(l *levels.Level) { l.Colliders[1].HalfZ++ },
		`agree 2;collider 1 \(east\) has right axis`:  func(l *levels.Level) { l.Colliders[1].Right.Z++ },
		`agree 2;collider 1 \(east\) is only in a`:    func(l *levels.Level) { l.Colliders = l.Colliders[:1] },
		`agree 2;collider 2 \(north\) is only in b`:   func(l *levels.Level) { l.Colliders = append(l.Colliders, l.Colliders[0]) },
		`inputs 1: radius;the player has radius 512 `: func(l *levels.Level) { l.Player.Radius++ },
	} {
		level := corner()
		edit(level)
		expect(t, diff(lines, record(level, "S*2")), want)
	}
}
