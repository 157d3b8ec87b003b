package session

import (
	"errors"
	"io"
	"path/filepath"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/report"
	"github.com/contactlens/contactlens/internal/core/store"
)

// CanReport reports whether every hero's check has ended, on the level as it is now.
func (v *View) CanReport() bool { return !slices.ContainsFunc(v.checks.Heroes, v.lacksVerdict) }

// SaveReport writes the verdicts and the findings as one HTML file.
type SaveReport struct{}

func (SaveReport) run(s *Session) error {
	if !s.CanReport() {
		return text.Msg("A report needs every hero's verdict. Check the level, and let that finish.")
	}
	if s.project.problem != nil {
		return s.project.problem
	}
	about := report.Level{Name: s.level.stem(), Level: s.Level()}
	if s.checks.OpenEdges {
		about.Allowed = []check.Kind{check.Escape}
	}
	if scene := s.Scene(); scene != nil {
		about.SetScene(scene.Result)
	}
	sections := []report.Level{about}
	if s.level.path != "" && !s.Unsaved() && s.config.Options == (store.Options{}) {
		sections[0].Args = []string{filepath.Base(s.level.path)}
	}
	for _, hero := range s.checks.Heroes {
		if hero.Problem != nil {
			sections[0].Err = errors.Join(sections[0].Err, hero.Problem)
			continue
		}
		result := *hero.Outcome.Result
		result.Findings = slices.DeleteFunc(slices.Clone(result.Findings), func(f check.Finding) bool { return s.Accepted(f) != nil })
		// The heroes of a section share a dt and a solver. Those that differ from the file's get their own.
		player := hero.Outcome.Player
		at := slices.IndexFunc(sections, func(l report.Level) bool {
			return l.Level.Player.DT == player.DT && l.Level.Player.Solver == player.Solver
		})
		if at < 0 {
			about.Level = hero.Outcome.Level()
			at, sections = len(sections), append(sections, about)
		}
		sections[at].Heroes = append(sections[at].Heroes, report.Hero{
			Name: hero.Name, Radius: hero.Radius, Speed: hero.Speed,
			Result: &result, Accepted: len(hero.Outcome.Findings) - len(result.Findings),
		})
	}
	sections = slices.DeleteFunc(sections, func(l report.Level) bool { return len(l.Heroes) == 0 && l.Err == nil })
	return Export{".html", store.Report, func(w io.Writer) error { return report.Write(w, s.config.Lang, sections) }}.run(s)
}
