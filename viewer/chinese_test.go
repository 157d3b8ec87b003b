package viewer

import (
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

func TestTheChangesForUnityAreShownInChinese(t *testing.T) {
	d := drive(t, host.Config{File: testkit.Testdata("scenes", "room.unity"), Lang: text.Chinese})
	d.clickOn("status.warnings", "warning.0")
	d.press("E", "ArrowUp")
	d.shows("位置 Position")
	d.clickOn("changes.apply")
	d.shows("要把修改写入场景吗？")
}

func TestTheToursStationsAreNamedInChinese(t *testing.T) {
	drive(t, host.Config{File: "tour", Lang: text.Chinese}).shows("1 · 墙", "6 · 接缝")
}
