package cli_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

var large = flag.Bool("large", false, "run the costly tests")

// exits runs a command that must end with a status, and returns its standard output.
func exits(t *testing.T, want int, args ...string) string {
	t.Helper()
	status, stdout, stderr := execute(args...)
	if status != want {
		t.Fatalf("%q: exit status %d, want %d\n%s%s", args, status, want, stdout, stderr)
	}
	return stdout
}

// copyTo writes a file in a new folder, which becomes the working one.
func copyTo(t *testing.T, name string, data []byte) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

// figures returns the numbers that a pattern's groups match.
func figures(t *testing.T, pattern, in string) (numbers []float64) {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(in)
	if match == nil {
		t.Fatalf("no %s in:\n%s", pattern, in)
	}
	for _, digits := range match[1:] {
		number, _ := strconv.ParseFloat(digits, 64)
		numbers = append(numbers, number)
	}
	return numbers
}

func TestLargeTheRealMapGoesFromBrokenToProved(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	copyTo(t, "map.unity", testkit.Read(t, testkit.Scenes(t, "moba", "map_101.unity")))
	exits(t, 1, "check", "map.unity", "--speed", "6.5", "--strict")
	said := exits(t, 0, "mend", "map.unity", "--speed", "6.5", "-o", "map.yaml")
	if got := figures(t, `before, breaks \((\d+) errors.*\n(\d+) changes\. Floor lost: .* \(([\d.]+)%\)`, said); got[1] > got[0] || got[2] > 1 {
		t.Errorf("%v errors take %v changes and %v%% of the floor", got[0], got[1], got[2])
	}
	if got := figures(t, `before, breaks \(\d+ errors, (\d+) warnings\); now, safe \(no errors found, (\d+) warning`, said); got[1] > got[0] {
		t.Errorf("the warnings rose from %v to %v", got[0], got[1])
	}
	exits(t, 0, "apply", "map.yaml", "map.unity")
	exits(t, 0, "check", "map.unity", "--speed", "6.5", "--strict")
	after, changed := string(testkit.Read(t, "map.unity")), 0
	for document := range strings.SplitSeq(string(testkit.Read(t, "map.unity.~1~")), "--- !u!") {
		if !strings.Contains(after, document) {
			if changed++; changed > 1 || !strings.HasPrefix(document, "4 &1741007344") { // the root, which has no mesh
				t.Errorf("this has changed:\n%s", document)
			}
		}
	}

	mended, err := levels.Load("map.yaml")
	if err != nil {
		t.Fatal(err)
	}
	imported, err := levels.Parse("map.unity", []byte(exits(t, 0, "import", "map.unity")))
	if err != nil || !slices.EqualFunc(mended.Colliders, imported.Colliders, func(a, b levels.Collider) bool { return a.Collider == b.Collider }) {
		t.Errorf("the scene does not import as the level that was proved, in its order: %v", err)
	}
}

func TestLargeTheToursLeakIsMended(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	tour, _ := assets.Level("tour")
	copyTo(t, "tour.yaml", tour)
	if said := exits(t, 1, "check", "tour.yaml"); !strings.Contains(said, "gets into “8 · Leak") {
		t.Fatalf("the tour has no leak:\n%s", said)
	}
	// Widening the corridor takes no floor, whatever the changes before it took.
	if said := exits(t, 0, "mend", "tour.yaml", "--warnings", "-o", "mended.yaml"); !regexp.MustCompile(`(?m)To widen it: .* to [\d.]+\.$`).MatchString(said) {
		t.Errorf("the corridor is not offered as a choice that may cost nothing:\n%s", said)
	}
	exits(t, 0, "check", "mended.yaml", "--strict")
	mended := string(testkit.Read(t, "mended.yaml"))
	for line := range strings.Lines(string(tour)) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") && !strings.Contains(mended, line) {
			t.Errorf("a comment is lost: %s", line)
		}
	}
}

func TestLargeErrorsPastTheHundredthFailACheck(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	said := exits(t, 1, "check", testkit.Testdata("verdicts", "many-throws", "tiles.yaml"))
	if !strings.Contains(said, ": 29 errors") || !strings.Contains(said, "100 accepted") || !strings.Contains(said, "Verdict: breaks") {
		t.Error(said[max(len(said)-600, 0):])
	}
}
