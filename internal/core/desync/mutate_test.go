package desync_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

var (
	large = flag.Bool("large", false, "run the costly tests")
	every = flag.Int("every", 997, "with -large, try one in so many of the changes to the real logs")
)

// mutation is one value changed, or one line dropped, and what a comparison must then say.
type mutation struct {
	index int
	line  string // empty if it is dropped
	want  string // as pin gives it
}

func (m mutation) apply(log []string) []string {
	if m.line == "" {
		return slices.Delete(slices.Clone(log), m.index, m.index+1)
	}
	return slices.Replace(slices.Clone(log), m.index, m.index+1, m.line)
}

// logged is a line as encoding/json reads it. What is expected of a mutation is worked out from these alone.
type logged map[string]json.RawMessage

func parse(line string) (l logged) {
	must(0, json.Unmarshal([]byte(line), &l))
	return l
}

func (l logged) subject() string {
	if l["active"] != nil {
		return "#" + string(l["collider"])
	}
	return strings.Trim(string(l["unit"]), `"`)
}

func (l logged) state() logged {
	if l["state"] == nil {
		return nil
	}
	return parse(string(l["state"]))
}

// oracle goes through a log, and knows what each unit has been told so far.
type oracle struct {
	log    []string
	states map[string]logged // by subject
	values map[string]logged // speed, and the shown position as pos
	apart  map[string]bool   // a skill has moved it since its last move
}

// mutations returns every change of one value, and every dropped line.
func mutations(log []string) (all []mutation) {
	o := oracle{log, map[string]logged{"": {}}, map[string]logged{}, map[string]bool{}}
	for index := 1; index < len(log); index++ {
		all = append(append(all, o.changes(index)...), mutation{index, "", o.dropped(index)})
		o.take(parse(log[index]))
	}
	return all
}

func (o *oracle) take(l logged) {
	who := l.subject()
	switch {
	case l["spawn"] != nil:
		o.states[who], o.values[who], o.apart[who] = logged{}, logged{"pos": l["spawn"], "speed": []byte("5120")}, false
	case l["moved"] != nil:
		o.values[who]["pos"], o.apart[who] = l["moved"], true
	case l["input"] != nil:
		o.values[who]["pos"], o.apart[who] = l["pos"], false
	}
	if l["speed"] != nil {
		o.values[who]["speed"] = l["speed"]
	}
	maps.Copy(o.states[who], l.state())
}

// overwritten reports whether a later line of the same tick sets a key again, before its unit goes.
func (o *oracle) overwritten(index int, key string) bool {
	who := parse(o.log[index]).subject()
	for _, line := range o.log[index+1:] {
		if tickOf(line) != tickOf(o.log[index]) {
			break
		}
		if l := parse(line); l.subject() == who && (l["gone"] != nil || l.state()[key] != nil) {
			return l["gone"] == nil
		}
	}
	return false
}

func (o *oracle) at(index int, field string) string {
	return fmt.Sprintf("%d %s %s", tickOf(o.log[index]), parse(o.log[index]).subject(), field)
}

func (o *oracle) dropped(index int) string {
	l := parse(o.log[index])
	who, values := l.subject(), o.values[l.subject()]
	changes := func(field, known string) bool { return l[field] != nil && string(l[field]) != string(values[known]) }
	idle := string(l["input"]) == "[0,0,0]" && !o.apart[who] && !changes("speed", "speed") && !changes("start", "pos")
	for _, field := range []string{"spawn", "input", "moved", "test", "gone", "active"} {
		if l[field] != nil && !idle {
			return o.at(index, field)
		}
	}
	for key, value := range l.state() { // only a spawn has several
		if old := o.states[who][key]; string(old) != string(value) && !o.overwritten(index, key) {
			return o.at(index, "state."+key)
		}
	}
	return "same"
}

var (
	token      = regexp.MustCompile(`"[^"]*":?|-?\d+|true|false|[{}]`)
	otherWords = map[string]string{`"idle"`: `"free"`, `"free"`: `"slide"`, `"slide"`: `"free"`, `"blocked"`: `"free"`, `"swept"`: `"classic"`, "true": "false", "false": "true"}
)

// changes alters each number, word and flag of a line in turn, but those that say what the line is about.
func (o *oracle) changes(index int) (all []mutation) {
	line, depth, field, key := o.log[index], 0, "", ""
	for _, place := range token.FindAllStringIndex(line, -1) {
		word := line[place[0]:place[1]]
		name, isKey := strings.CutSuffix(word, ":")
		switch {
		case word == "{":
			depth++
		case word == "}":
			depth--
		case isKey && depth == 1:
			field = strings.Trim(name, `"`)
		case isKey:
			key = strings.Trim(name, `"`)
		case !slices.Contains([]string{"tick", "unit", "gone", "collider"}, field):
			want := o.at(index, field)
			if field == "state" {
				want += "." + key
			}
			if field == "state" && o.overwritten(index, key) {
				want = "same"
			}
			all = append(all, mutation{index, line[:place[0]] + another(word) + line[place[1]:], want})
		}
	}
	return all
}

func another(word string) string {
	if n, ok := new(big.Int).SetString(word, 10); ok {
		return n.Add(n, big.NewInt(1)).String()
	}
	if other, ok := otherWords[word]; ok {
		return other
	}
	if word[1] == '0' {
		return `"1` + word[2:]
	}
	return `"0` + word[2:]
}

// pin reads "12 blue-hero-1 pos", or "same".
func pin(d *desync.Divergence) string {
	switch {
	case d == nil:
		return "same"
	case d.IsCollider:
		return fmt.Sprintf("%d #%d %s", d.Tick, d.Collider, d.Field)
	}
	return fmt.Sprintf("%d %s %s", d.Tick, d.Unit, d.Field)
}

func pinResult(r *desync.Result, err error) string {
	switch {
	case err != nil:
		return err.Error()
	case r.Mismatch == nil:
		return pin(nil)
	}
	return pin(&r.Mismatch.Divergence)
}

func pinDiff(a, b []string) string {
	return pinResult(desync.Diff(desync.Ignore{}, open("a", a, nil), open("b", b, nil)))
}

// tryMutation compares a log with its changed copy: as they are, with rollbacks around the change in both, and with the
// change withdrawn. The two change places if swap is set.
func tryMutation(log []string, m mutation, back, ahead int64, swap bool) error {
	changed, tick := m.apply(log), tickOf(log[m.index])
	first, last := max(tick-back, 1), tick+ahead
	for _, c := range []struct {
		name, want string
		a, b       []string
	}{
		{"plain", m.want, log, changed},
		{"rolled back", m.want, rolledBack(changed, log, max(first-1, 1), last+1), rolledBack(log, changed, first, last)},
		{"withdrawn", "same", log, rolledBack(changed, log, first, last)},
	} {
		if swap {
			c.a, c.b = c.b, c.a
		}
		if got := pinDiff(c.a, c.b); got != c.want {
			return fmt.Errorf("%s, swapped %v: got %q, want %q\nline %d: %s\nbecame: %s", c.name, swap, got, c.want, m.index+1, log[m.index], m.line)
		}
	}
	return nil
}

func TestEveryChangeToAMatchIsPinned(t *testing.T) {
	tried := map[string]bool{}
	testkit.Check(t, func(t *rapid.T) {
		log := generate(rapid.Uint64().Draw(t, "seed"), 3, 8)
		// One change is tried for each field that the log has.
		byField := map[string][]mutation{}
		for _, m := range mutations(log) {
			words := strings.Split(m.want, " ")
			field := words[len(words)-1]
			if m.line == "" {
				field = "no-" + field
			}
			byField[field] = append(byField[field], m)
		}
		for _, field := range rapid.Permutation(slices.Sorted(maps.Keys(byField))).Draw(t, "fields")[:8] {
			m := rapid.SampledFrom(byField[field]).Draw(t, "mutation")
			tried[field] = true
			back, ahead := rapid.Int64Range(0, 3).Draw(t, "back"), rapid.Int64Range(0, 3).Draw(t, "ahead")
			if err := tryMutation(log, m, back, ahead, rapid.Bool().Draw(t, "swap")); err != nil {
				t.Fatal(err)
			}
		}
	})
	for _, field := range strings.Fields(`spawn radius team solid solver input start speed pos dir adjust outcome contacts hash moved why
		test box cylinder hit active state.hp state.rng state.mood state.buffs state.alive same
		no-spawn no-input no-moved no-test no-gone no-active no-state.hp no-state.rng no-same`) {
		if !tried[field] {
			t.Errorf("%s was never tried", field)
		}
	}
}

func realLog(t *testing.T, name string) []string {
	return splitLines(string(testkit.Read(t, testkit.Scenes(t, "moba", name))))
}

func TestLargeChangesToRealMatchesArePinned(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	for _, name := range []string{"match.jsonl", "crowd.jsonl"} {
		log, tried := realLog(t, name), 0
		all := mutations(log)
		for i := 0; i < len(all); i, tried = i+*every, tried+1 {
			// The ticks long after a change cost time, and cannot make it any earlier.
			excerpt := between(log, 0, tickOf(log[all[i].index])+5)
			if err := tryMutation(excerpt, all[i], int64(tried%7), int64(tried%3), tried%2 == 1); err != nil {
				t.Fatal(err)
			}
		}
		t.Logf("%s: %d of %d changes", name, tried, len(all))
	}
}
