package levels_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

const tidy = `name: a
colliders: # all
  - {name: "塔 \"1\"", type: box, center: [-1, .5], size: [2, 1], yaw: 30} # one

  # two
  - {"type":cylinder, name: it's (1), center: {x: 0, y: 1e1, z: +2}, radius: 1}
`

func FuzzParse(f *testing.F) {
	f.Add(testkit.Read(f, "testdata/version-1.yaml"))
	f.Add([]byte(tidy))
	f.Add([]byte(`{"name":"a","colliders":[{"type":"cylinder","center":[0,0],"radius":1}]}`))
	f.Add([]byte("\xff\xfed\x00t\x00:\x00 \x001\x00"))
	f.Fuzz(checkAnyInput)
}

// Small slips in a tidy file are where the fast path and the parser could part.
func TestSlipsInATidyFile(t *testing.T) {
	slips := append(strings.Split(" \t\n\r-:,[]{}#&*!|>?'\"\\%~\u0085\u2028\ufeff", ""), "", "null", "- ", ": ", "<<", "\n---\n", "\n...\n", "\n  ", "colliders:")
	random, fast := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		text := tidy
		for range 1 + random.IntN(2) {
			at := random.IntN(len(text))
			text = text[:at] + slips[random.IntN(len(slips))] + text[min(at+random.IntN(3), len(text)):]
		}
		if checkAnyInput(t, []byte(text)); levels.IsTidy(text) {
			fast++
		}
	}
	if fast < 300 {
		t.Errorf("only %d texts took the fast path", fast)
	}
}

var placed = regexp.MustCompile(`^f:[1-9]\d*:[1-9]\d*: \S`)

func checkAnyInput(t *testing.T, data []byte) {
	var fromJSON levels.Level
	if fromJSON.UnmarshalJSON(data) == nil {
		checkRoundTrip(t, &fromJSON)
	}
	level, err := levels.Parse("f", data)
	if err == nil {
		checkRoundTrip(t, level)
	} else {
		for line := range strings.SplitSeq(err.Error(), "\n") {
			if !placed.MatchString(line) || text.Escape(line) != line {
				t.Fatalf("%q gives the error %q", data, line)
			}
		}
	}
	text, _, decodeErr := textfile.Decode(data)
	if decodeErr != nil {
		return
	}
	if slow, slowErr := levels.ParseSlowly("f", text); !reflect.DeepEqual(level, slow) || fmt.Sprint(err) != fmt.Sprint(slowErr) {
		t.Fatalf("%q gives\n%v, %v\nbut without the fast path\n%v, %v", text, level, err, slow, slowErr)
	}
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) == nil && countNodes(&document) > levels.CountValues(text)+2 { // document and root
		t.Fatalf("%q has %d nodes, but a bound of %d", text, countNodes(&document), levels.CountValues(text))
	}
}

func countNodes(n *yaml.Node) int {
	count := 1
	for _, child := range n.Content {
		count += countNodes(child)
	}
	return count
}
