package viewer

import (
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/host"
)

func TestASceneInDoubt(t *testing.T) {
	d := drive(t, host.Config{File: testkit.Testdata("scenes", "rocks.unity")})
	if first := d.state().Statuses()[0]; !strings.HasPrefix(first.Text, "12 of 16 colliders could not be imported") {
		t.Errorf("the first notice is %q", first.Text)
	}
	d.clickOn("status.leftout")
	d.shows("Mesh collider (12)")
	if words := d.words(); strings.Index(words, "Missing prefab") > strings.Index(words, "Mesh collider") || strings.Contains(words, "2 of 12") {
		t.Errorf("the window says: %s", words)
	}
	d.clickOn("warnings.mesh-collider")
	d.shows("2 of 12")

	d.press("K")
	d.untilShows("not proved")
	d.shows("1 prefab instance could not be read")
	d.clickOn("trust")
	d.untilShows("proved safe")
}

func TestATuanjieSceneIsListedAndOpens(t *testing.T) {
	d := drive(t, host.Config{})
	d.write("room.scene", string(testkit.Read(t, testkit.Testdata("scenes", "room.unity"))))
	d.press("Ctrl+O")
	d.untilShows("room.scene")
	d.press("Escape")
	d.send(host.Event{Kind: host.Drop, Paths: []string{"room.scene"}})
	d.untilShows("Import warnings: 1")
}
