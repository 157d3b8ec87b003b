package cli

import (
	"image"

	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/viewer"
)

// pictureOfFinding draws the window on the tick where a finding breaks.
func pictureOfFinding(level *levels.Level, result *check.Result, index int) (image.Image, error) {
	const bodyRadius = 30 // pixels
	return pictureOf(host.Config{Loaded: level, Check: result, Finding: index + 1, Zoom: bodyRadius / level.Player.Radius.Float64()})
}

// pictureOfMap draws the whole level, with the reachable floor shaded and the findings numbered.
func pictureOfMap(level *levels.Level, result *check.Result) (image.Image, error) {
	return pictureOf(host.Config{Loaded: level, Check: result})
}

func pictureOf(config host.Config) (image.Image, error) {
	app, err := viewer.Start(config)
	if err != nil {
		return nil, err
	}
	defer app.Close()
	return app.Picture(), nil
}
