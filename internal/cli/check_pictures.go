package cli

import (
	"image"

	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer"
)

// pictureOfFinding draws the window on the tick where a finding breaks.
func pictureOfFinding(run checkRun, index int) (image.Image, error) {
	const bodyRadius = 30 // pixels
	return pictureOf(host.Config{Loaded: run.level, Hero: run.hero, Check: run.Result, Finding: index + 1, Zoom: bodyRadius / run.level.Player.Radius.Float64()})
}

// pictureOfMap draws the whole level, with the reachable floor shaded and the findings numbered.
func pictureOfMap(run checkRun) (image.Image, error) {
	return pictureOf(host.Config{Loaded: run.level, Hero: run.hero, Check: run.Result})
}

func pictureOf(config host.Config) (image.Image, error) {
	app, err := viewer.Start(config)
	if err != nil {
		return nil, err
	}
	defer app.Close()
	return app.Picture(), nil
}
