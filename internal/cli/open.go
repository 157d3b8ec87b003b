package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/internal/screen/window"
	"github.com/contactlens/contactlens/viewer"
)

// walkFlags say which walk the viewer shows, in the window and in a shot alike.
type walkFlags struct {
	Against string `placeholder:"REPLAY" xor:"ghost" help:"Show a second replay or log as a ghost."`
	Both    bool   `xor:"ghost" help:"Show the other solver as a ghost."`
	Input   string `placeholder:"SCRIPT" help:"Walk these keys first, or those in \"@FILE\"."`
	Tick    *int64 `placeholder:"N" help:"Show this tick."`
	Unit    string `placeholder:"NAME" help:"Select this unit of a match."`
	Layers  string `placeholder:"LIST" help:"Draw only these layers, or with a minus all but these: input, predicted, points, normals, adjusts, sum, direction, cone, trail, names, grid, lens."`
	recordingFlags
}

func (f *walkFlags) config(file string, e *env) (config host.Config, err error) {
	config = host.Config{
		File: file, Level: f.Level, Against: f.Against, Both: f.Both, Tick: f.Tick, Unit: f.Unit, Layers: f.Layers,
		Out: e.stdout, Log: e.stderr, Imported: e.describeScene,
	}
	if config.Source, err = f.options(e); err == nil && f.Input != "" {
		config.Script, err = e.store.Script(f.Input)
	}
	return config, err
}

type openCommand struct {
	File string     `arg:"" optional:"" help:"A level, Unity scene, replay or game log, or a built-in level's name. The default is tour."`
	More []string   `arg:"" optional:"" name:"log" help:"More logs of the same match. The odd one is shown against the majority."`
	Lang *text.Lang `placeholder:"en|zh" help:"The language of the interface. The default is the system's."`
	walkFlags
}

func (*openCommand) Help() string {
	return `Examples:

	contactlens arena
	contactlens match
	contactlens game.jsonl --level map.unity --tick 212
	contactlens p?.jsonl.gz`
}

// Validate refuses a misspelt command, which would pass for the first of several files.
func (c *openCommand) Validate() error {
	if len(c.More) > 0 && !strings.ContainsAny(c.File, `./\`) {
		return fmt.Errorf("unexpected argument %s", c.More[0])
	}
	return nil
}

func (c *openCommand) Run(e *env) error {
	config, err := c.config(c.File, e)
	if err != nil {
		return err
	}
	config.More, config.Interactive, config.Clipboard = c.More, true, window.Clipboard()
	if c.Lang != nil {
		config.Lang = *c.Lang
	} else {
		config.Lang = systemLanguage()
	}
	if folder, err := os.UserConfigDir(); err == nil {
		config.Drafts = filepath.Join(folder, "contactlens", "drafts")
		config.Settings = filepath.Join(folder, "contactlens", "settings.json")
	}
	app, err := viewer.Start(config)
	if err != nil {
		return err
	}
	defer app.Close()
	return window.Run(app, window.Options{Size: app.Size()})
}
