package levels_test

import (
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

const sample = `name: a
colliders: # all
  - {name: "塔 \"1\"", type: box, center: [-1, .5], size: [2, 1], yaw: 30} # one

  # two
  - {"type":cylinder, name: it's (1), center: {x: 0, y: 1e1, z: +2}, radius: 1}
  - type: cylinder
    center:
      - 1
      - 2
    radius: 1
    name: |
      three
  - {type: cylinder, center: [4, 4], radius: 4}
`

func FuzzParse(f *testing.F) {
	f.Add(testkit.Read(f, "testdata/version-1.yaml"))
	f.Add([]byte(sample))
	f.Add([]byte(`{"name":"a","colliders":[{"type":"cylinder","center":[0,0],"radius":1}]}`))
	f.Add([]byte("\xff\xfed\x00t\x00:\x00 \x001\x00"))
	f.Fuzz(checkAnyInput)
}

// Small typos are where a list read in batches could part from one read whole.
func TestTyposInAListThatIsReadInBatches(t *testing.T) {
	typos := append(strings.Split(" \t\n\r-:,[]{}#&*!|>?'\"\\%~\u0085\u2028\ufeff", ""), "", "null", "- ", ": ", "<<", "\n---\n", "\n...\n", "\n  ", "colliders:")
	random, batched := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		text := sample
		for range 1 + random.IntN(2) {
			at := random.IntN(len(text))
			text = text[:at] + typos[random.IntN(len(typos))] + text[min(at+random.IntN(3), len(text)):]
		}
		checkAnyInput(t, []byte(text))
		if level, _ := levels.ParseInBatches("f", text); level != nil {
			batched++
		}
	}
	if batched < 200 {
		t.Errorf("only %d texts were read in batches", batched)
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
	text, decodeErr := textfile.Decode(data)
	if decodeErr != nil {
		return
	}
	if batched, batchErr := levels.ParseInBatches("f", text); batchErr != nil || batched != nil && !reflect.DeepEqual(level, batched) {
		t.Fatalf("%q gives\n%v, %v\nbut in batches\n%v, %v", text, level, err, batched, batchErr)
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
