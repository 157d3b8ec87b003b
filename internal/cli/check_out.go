package cli

import (
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/replay"
)

// findingsFolder is the folder of --out. Without a dir it writes nothing.
type findingsFolder struct {
	dir    string
	inputs []string        // files that must not be written over
	stems  map[string]bool // those in use, in lower case, as some file systems compare them
}

// write saves NAME-map.png, and NAME-01-KIND.jsonl and .png for each finding.
func (f *findingsFolder) write(e *env, run checkRun) error {
	if f.dir == "" {
		return nil
	}
	stem := f.stemFor(run)
	mapPath := stem + "-map.png"
	if err := f.writePicture(e, mapPath, func() (image.Image, error) { return pictureOfMap(run) }); err != nil {
		return err
	}
	for i, finding := range run.Findings {
		name := fmt.Sprintf("%s-%02d-%s", stem, i+1, finding.Kind)
		if err := f.writeReplay(e, name+".jsonl", run, finding.Input); err != nil {
			return err
		}
		if err := f.writePicture(e, name+".png", func() (image.Image, error) { return pictureOfFinding(run, i) }); err != nil {
			return err
		}
	}
	if len(run.Findings) == 0 {
		e.printf("Wrote %s.", mapPath)
	} else {
		e.printf("Wrote %s, and a replay and a picture of each finding, from %s-01-%s.jsonl on.", mapPath, stem, run.Findings[0].Kind)
	}
	return nil
}

// inFileName keeps the letters and digits of a hero's name, in any script.
func inFileName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, fmt.Sprintf("%.40s", name))
}

// stemFor returns how the paths of a run's files begin. Runs of one name get a number.
func (f *findingsFolder) stemFor(run checkRun) string {
	base := strings.TrimSuffix(filepath.Base(run.name), filepath.Ext(run.name))
	if run.rostered {
		base += "-" + inFileName(run.hero)
	}
	stem := base
	for n := 2; f.stems[strings.ToLower(stem)]; n++ {
		stem = fmt.Sprintf("%s_%d", base, n)
	}
	if f.stems == nil {
		f.stems = map[string]bool{}
	}
	f.stems[strings.ToLower(stem)] = true
	return filepath.Clean(f.dir) + string(filepath.Separator) + stem
}

func (f *findingsFolder) writeReplay(e *env, path string, run checkRun, script replay.Script) error {
	if err := e.store.KeepInputs(path, f.inputs...); err != nil {
		return err
	}
	return e.store.Write(path, store.ReplayText, func(w io.Writer) error {
		return record(w, run.level, replay.NewPlayer(run.level.World(), run.level.Player), script)
	})
}

func (f *findingsFolder) writePicture(e *env, path string, draw func() (image.Image, error)) error {
	if err := e.store.KeepInputs(path, f.inputs...); err != nil {
		return err
	}
	img, err := draw()
	if err != nil {
		return err
	}
	return e.writePNG(path, img)
}
