package viewer

import (
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/host"
)

func TestALoadErrorIsShownInChinese(t *testing.T) {
	d := drive(t, host.Config{Lang: text.Chinese})
	d.write("yard.yaml", "coliders: []\n")
	d.untilShows("是不是想写“colliders”？")
}

func TestTheChangesForUnityAreSavedInChinese(t *testing.T) {
	d := drive(t, host.Config{File: testkit.Testdata("scenes", "room.unity"), Lang: text.Chinese})
	d.clickOn("status.warnings", "warning.0")
	d.press("E", "ArrowUp")
	d.clickOn("changes.save")
	first := d.read("room.changes.txt")
	d.press("ArrowUp")
	d.clickOn("changes.save")
	second := d.read("room.changes.txt")
	if second == first || !strings.Contains(second, "位置 Position") || testkit.EnglishIn(second) != "" {
		t.Errorf("the list was:\n%s\nand then:\n%s", first, second)
	}
}
