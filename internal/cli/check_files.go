package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/report"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer"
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

// reportFlags ask check for an HTML report.
type reportFlags struct {
	Report string     `placeholder:"FILE.html" help:"Write one page with the verdicts, the map and an animation of each finding."`
	Lang   *text.Lang `placeholder:"en|zh" help:"The language of the report. The default is English."`
}

// prepareReport refuses a report that could not be written, before any time is spent.
func (c *checkCommand) prepareReport(e *env) error {
	switch folder := filepath.Dir(c.Report); {
	case c.Report == "" && c.Lang != nil:
		return errors.New("--lang needs --report: it sets the language of the report alone")
	case c.Report == "":
		return nil
	case !e.store.Exists(folder):
		return fmt.Errorf("--report: there is no folder %s", folder)
	}
	return cmp.Or(e.store.KeepInputs(c.Report, append([]string{c.Project}, c.Levels...)...), e.store.MayWrite(c.Report, store.Report))
}

// reportLevel begins a level's part of the report.
func (j *checkJob) reportLevel(source *store.Source) {
	if j.Report == "" {
		return
	}
	level := &j.reported[len(j.reported)-1]
	path := level.Name
	if strings.HasPrefix(path, "-") { // or it would be taken for a flag
		path = "./" + path
	}
	level.Level, level.Args, level.Allowed = source.Level, append([]string{path}, j.args()...), j.Allow
	level.Places = source.Project.Entry().Places
	level.SetScene(source.Scene, source.Origin)
}

// reportRun adds a hero to the level that is being checked.
func (j *checkJob) reportRun(run checkRun) {
	level, body := &j.reported[len(j.reported)-1], run.level.Player
	level.Heroes = append(level.Heroes, report.Hero{Name: run.hero, Radius: body.Radius, Speed: body.Speed, Result: run.Result})
}

// checkAndReport checks a level, and notes for the report why that did not come to an end.
func (j *checkJob) checkAndReport(name string) error {
	j.reported = append(j.reported, report.Level{Name: name})
	err := j.checkLevel(name)
	if j.ctx.Err() != nil {
		j.reported[len(j.reported)-1].Err = errors.Join(err, text.Msg("The check was stopped before it ended."))
	} else {
		j.reported[len(j.reported)-1].Err = err
	}
	return err
}

// writeReport writes the report, also of a check that failed or was interrupted.
func (j *checkJob) writeReport() error {
	if j.Report == "" {
		return nil
	}
	for _, name := range j.Levels[len(j.reported):] {
		j.reported = append(j.reported, report.Level{Name: name, Err: text.Msg("The check was stopped before it ended.")})
	}
	lang := *cmp.Or(j.Lang, new(text.English))
	err := j.env.store.Write(j.Report, store.Report, func(w io.Writer) error { return report.Write(w, lang, j.reported, viewer.Illustrator) })
	if err == nil {
		j.prose(j.env).printf("Wrote %s.", j.Report)
	}
	return err
}
