package viewer

import (
	"flag"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/image/font/sfnt"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

var (
	guidePictures = flag.String("guide", "", "write the guide's pictures into this folder")
	guideFont     = flag.String("guide-font", "", "a copy of NotoSansCJK-Regular.ttc, for the Chinese ones")
)

// TestTheGuidesPictures follows the guide, on a copy of the tour.
func TestTheGuidesPictures(t *testing.T) {
	if *guidePictures == "" {
		t.Skip("scripts/pictures.sh runs it")
	}
	const simplified = 2 // its place in the collection
	fonts, err := sfnt.ParseCollection(testkit.Read(t, *guideFont))
	if err != nil {
		t.Fatal(err)
	}
	regular, err := fonts.Font(simplified)
	if err != nil {
		t.Fatal(err)
	}
	draw.SetChineseFonts(func() draw.ChineseFonts { return draw.ChineseFonts{Regular: regular} })
	defer draw.SetChineseFonts(nil)
	tour := string(testkit.Read(t, filepath.Join(testkit.Root(), "assets", "levels", "tour.yaml")))
	for lang, names := range map[text.Lang][3]string{text.English: {".png", "Knight", "Scout"}, text.Chinese: {".zh.png", "骑士", "斥候"}} {
		t.Run(names[0], func(t *testing.T) { followTheGuide(t, lang, tour, names) })
		t.Run("routes"+names[0], func(t *testing.T) { pictureRoutes(t, lang, "routes"+names[0]) })
	}
}

func pictureRoutes(t *testing.T, lang text.Lang, name string) {
	d := driveLanes(t, host.Config{Size: draw.Pt(1100, 640), Lang: lang}, true)
	d.choose("overlay", lang.Say("Which place is reached first"))
	d.clickOn("route.1.3")
	d.press("End")
	d.send(host.Event{Kind: host.PointerMove})
	d.settle()
	d.must(testkit.WritePNG(filepath.Join(*guidePictures, name), d.Picture()))
}

// followTheGuide takes the pictures in one language. Names are their suffix and two heroes.
func followTheGuide(t *testing.T, lang text.Lang, tour string, names [3]string) {
	d := drive(t, host.Config{})
	var pointer draw.Point
	picture := func(step string) {
		d.send(host.Event{Kind: host.PointerMove, At: pointer})
		d.Advance(10 * time.Second)
		d.must(testkit.WritePNG(filepath.Join(*guidePictures, "guide-"+step+names[0]), d.Picture()))
	}
	open := func(file, keys string) {
		v, err := Start(host.Config{File: file, Script: script(t, keys), Interactive: true, Lang: lang, Size: draw.Pt(1180, 700), Out: &d.out})
		d.must(err)
		t.Cleanup(v.Close)
		d.app = v.(*app)
		d.Frame()
	}
	settle := func() { d.model.Do(wait); d.Frame() }
	open("tour", "")
	picture("open")
	open("tour", "W*18 WD*10 D*5 SD*6 D*22 WD*4 D*12 WD*15")
	picture("walk")
	d.write("tour.yaml", tour)
	d.write("contactlens.yaml", fmt.Sprintf("heroes: [{name: %s, radius: 0.5, speed: 4.5}, {name: %s, radius: 0.4, speed: 2}]", names[1], names[2]))
	open("tour.yaml", "")
	d.press("K")
	settle()
	picture("check")
	d.clickOn("finding.1")
	for range 60 {
		d.Advance(oneTick)
	}
	picture("finding")
	d.clickOn("fix.all")
	settle()
	d.press("R", "F")
	pointer = d.state().Viewport.ToScreen(topdown.Point(d.state().Fix().Offer().Changes[0].Collider.Center))
	picture("fix")
}
