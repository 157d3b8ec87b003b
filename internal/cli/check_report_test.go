package cli_test

import (
	"html"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

func TestEachCommandOfAReportLeadsToItsFinding(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("contactlens.yaml", []byte("heroes: [{name: a, radius: 0.4, speed: 7}, {name: b, radius: 0.5, speed: 9}]"), 0o666); err != nil {
		t.Fatal(err)
	}
	finding := regexp.MustCompile(`(?s)<code>([^<]*)</code></h4>.*?<pre class="command">(.*?)</pre>`)
	tag := regexp.MustCompile(`<[^>]*>`)
	for _, flags := range []string{"--project contactlens.yaml --dt 0.05 --spawn -12,-5", "--speeds 6..6 --radius 0.4"} {
		status, _, stderr := execute(strings.Fields("check tour --budget 300000 --report r.html " + flags)...)
		findings := finding.FindAllStringSubmatch(string(testkit.Read(t, "r.html")), -1)
		if status != 1 || len(findings) == 0 {
			t.Fatalf("%s: status %d, %d findings: %s", flags, status, len(findings), stderr)
		}
		for _, f := range findings {
			command := html.UnescapeString(tag.ReplaceAllString(f[2], ""))
			opening, input, _ := strings.Cut(strings.NewReplacer(`"`, "", "'", "").Replace(command), " --input ")
			_, stdout, stderr := execute(append(strings.Fields(opening)[1:], "--input", input)...)
			if !strings.Contains(stdout, "position  "+f[1]) {
				t.Errorf("%s does not end at %s:\n%s%s", command, f[1], stdout, stderr)
			}
		}
	}
}
