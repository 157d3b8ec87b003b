package viewer_test

import (
	"fmt"
	"log"

	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer"
)

func ExamplePicture() {
	level, err := levels.Parse("wall.yaml", []byte("colliders: [{type: box, center: [0, 3], size: [8, 1]}]"))
	if err != nil {
		log.Fatal(err)
	}
	script, err := replay.ParseScript("keys", "WD*12")
	if err != nil {
		log.Fatal(err)
	}
	img, err := viewer.Picture(level, script, viewer.Options{Width: 800, Height: 600, ViewOnly: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(img.Bounds())
	// Output: (0,0)-(800,600)
}
