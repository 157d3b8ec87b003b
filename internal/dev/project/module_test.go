package project

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

func TestAnotherModuleStepsABodyWithoutEbitengine(t *testing.T) {
	// With this module's own requirements and sums, nothing has to be downloaded.
	own := func(name string) string { return string(testkit.Read(t, filepath.Join(testkit.Root(), name))) }
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":  strings.Replace(own("go.mod"), module, "example.com/server", 1) + fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => %q\n", module, testkit.Root()),
		"go.sum":  own("go.sum"),
		"main.go": own("internal/dev/project/testdata/server.go"),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want := "(0, 0.499) slide\n" + module + "\ngolang.org/x/text\ngopkg.in/yaml.v3\n"
	if got := goCommand(t, dir, "run", "."); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}
