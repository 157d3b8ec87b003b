package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/report"
	"github.com/contactlens/contactlens/internal/core/store"
)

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
	level.SetScene(source.Scene)
}

// reportRun adds a hero to the level that is being checked.
func (j *checkJob) reportRun(run checkRun) {
	level, body := &j.reported[len(j.reported)-1], run.level.Player
	level.Heroes = append(level.Heroes, report.Hero{Name: run.hero, Radius: body.Radius, Speed: body.Speed, Result: run.Result, Accepted: run.accepted})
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
	err := j.env.store.Write(j.Report, store.Report, func(w io.Writer) error { return report.Write(w, lang, j.reported) })
	if err == nil {
		j.prose(j.env).printf("Wrote %s.", j.Report)
	}
	return err
}
