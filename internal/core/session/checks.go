package session

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/report"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Outcome is what a check found and proved for one hero.
type Outcome struct {
	*check.Result
	Trial
	// Partial says that the check is still running, and that only its findings count so far.
	Partial bool
	// Mended says of each finding that its keys no longer run into it. It is nil until the trial has changed.
	Mended []bool

	limited  bool  // the check went on to look for the speed limit
	retested Trial // that Mended is about
}

// Whole reports that the check ran to its end.
func (o *Outcome) Whole() bool { return !o.Partial && !o.Cancelled }

// Judged returns an outcome's result with the verdict that the check command would give.
func (v *View) Judged(o *Outcome) *check.Result {
	return o.Result.Judged(check.Terms{Accepts: func(f check.Finding) bool { return v.Accepted(f) != nil }, Doubts: v.level.source().Doubts(v.checks.allowed())})
}

// Trial is all that the result of a check depends on.
type Trial struct {
	Stage     *timeline.Stage
	Player    physics.Body
	openEdges bool
	places    *[]routes.Place
	spawn     check.Trust
}

// Level returns the level with the player that is tried.
func (t Trial) Level() *levels.Level {
	level := *t.Stage.Level
	level.Player = t.Player
	return &level
}

// checkKey is the key of the job that checks the level for one hero.
type checkKey struct {
	hero  rowKey
	trial Trial
	limit bool // it is for the speed limit, and the verdict is known
}

// runningCheck is the check that is running.
type runningCheck struct {
	checkKey
	progress int           // in hundredths
	decided  *check.Result // its verdict, once that is known
	stop     func()        // ends it early, and keeps what it has found; nil if none is running
}

func (v *View) trial(h *Hero) Trial {
	player := v.Level().Player
	player.Radius, player.Speed, player.DT, player.Solver = h.Radius, h.Speed, h.dt, v.checks.solver
	return Trial{v.timeline.Stage(), player, v.checks.OpenEdges, v.routing.places, v.level.source().Trust()}
}

// Current reports whether a hero's outcome is about the level, and the hero, as they are now.
func (v *View) Current(h *Hero) bool { return h.Outcome != nil && h.Outcome.Trial == v.trial(h) }

// lacksVerdict reports whether a hero that can be checked has no whole, current outcome.
func (v *View) lacksVerdict(h *Hero) bool {
	return h.Problem == nil && !(v.Current(h) && h.Outcome.Whole())
}

// Progress returns how far a hero's check has got, in hundredths, if it is running.
func (c *Checks) Progress(h *Hero) (int, bool) {
	return c.running.progress, c.Running() && c.running.hero == h.key()
}

// EarlyVerdict returns a hero's verdict while its check is still looking for further findings, if it is
// known to be safe or breaks.
func (v *View) EarlyVerdict(h *Hero) (check.Verdict, bool) {
	run := &v.checks.running
	if run.decided == nil || run.hero != h.key() || run.trial != v.trial(h) || !v.lacksVerdict(h) {
		return check.NoVerdict, false
	}
	verdict := v.Judged(&Outcome{Result: run.decided}).Verdict
	return verdict, verdict != check.Unknown
}

// Running reports whether any check is.
func (c *Checks) Running() bool { return c.running.stop != nil }

// Check works out each hero's verdict under the present solver, and from then on again after every
// edit.
func (s Checker) Check() {
	s.openProject() // one may have been made that is not the file being watched
	c := &s.checks
	c.wanted, c.requested, c.solver = true, true, s.timeline.Body().Solver
}

// StopCheck ends the checks until the next [Checker.Check]. What the running one has found still arrives.
func (s Checker) StopCheck() {
	s.checks.wanted = false
	if s.checks.Running() {
		s.checks.running.stop()
	}
}

// AllowEscapes says whether the body may leave the level.
func (s Checker) AllowEscapes(on bool) { s.checks.OpenEdges = on }

// TrustImport says whether to leave the doubts about the scene out of the verdicts.
func (s Checker) TrustImport(on bool) { s.checks.TrustImport = on }

// allowed returns what --allow would have to name.
func (c *Checks) allowed() (kinds []check.Kind) {
	if c.OpenEdges {
		kinds = append(kinds, check.Escape)
	}
	if c.TrustImport {
		kinds = append(kinds, check.Import)
	}
	return kinds
}

// ShowResult takes over the result of a check of this level that was made elsewhere, for the hero of a name.
func (s Checker) ShowResult(name string, result *check.Result) {
	hero := s.checks.Picked()
	s.checks.solver = s.Level().Player.Solver
	hero.Name, hero.Outcome = cmp.Or(name, hero.Name), &Outcome{Result: result, Trial: s.trial(hero)}
}

// wantCheck keeps the running check unless its answer would be out of date, and else asks for the next that is
// needed. None starts in the middle of a gesture, and none runs while a fix is sought.
func (s Checker) wantCheck() {
	c := &s.checks
	key := c.running.checkKey
	if c.Running() {
		current := slices.ContainsFunc(c.Heroes, func(h *Hero) bool { return h.key() == key.hero && s.trial(h) == key.trial })
		inTheWay := s.fix.seeking() || key.limit && c.wanted && slices.ContainsFunc(c.Heroes, s.lacksVerdict)
		if !current || inTheWay {
			c.running, c.requested = runningCheck{}, false
		}
	}
	if !c.Running() {
		if !c.wanted || s.level.gesture || s.fix.seeking() {
			return
		}
		var needed bool
		key, needed = s.nextCheck()
		if c.requested = c.requested && needed && !key.limit; !needed {
			return
		}
	}
	if j := s.jobs.want(key); j != nil {
		s.startCheck(j, key)
	}
}

// nextCheck puts the picked hero first, and every verdict before any speed limit, which takes longer.
func (s Checker) nextCheck() (_ checkKey, needed bool) {
	for _, limit := range []bool{false, true} {
		for _, hero := range append([]*Hero{s.checks.Picked()}, s.checks.Heroes...) {
			if s.lacksVerdict(hero) || limit && hero.Problem == nil && !hero.Outcome.limited && hero.Outcome.Verdict != check.NoVerdict {
				return checkKey{hero.key(), s.trial(hero), limit}, true
			}
		}
	}
	return checkKey{}, false
}

func (s Checker) startCheck(j *job, key checkKey) {
	ctx, stop := context.WithCancel(j.ctx)
	s.checks.running = runningCheck{checkKey: key, stop: stop}
	options := check.Options{Budget: s.config.Budget, Spawn: key.trial.spawn, Limit: key.limit, Workers: max(runtime.GOMAXPROCS(0)-1, 1)} // one processor is the window's
	if key.trial.openEdges {
		options.Allow = []check.Kind{check.Escape}
	}
	options.Places, options.Memory = s.Places(), &s.checks.memory
	options.Decided = func(r *check.Result) { j.send(func() { s.checks.running.decided = r }) }
	var found []check.Finding
	options.Found = func(f check.Finding) {
		found = append(found, f)
		sofar := &check.Result{Findings: slices.Clip(found)}
		j.send(func() { s.takeOutcome(key.hero, &Outcome{Result: sofar, Trial: key.trial, Partial: true}) })
	}
	options.Progress = j.percent(&s.checks.running.progress)
	j.run(func(context.Context) func() {
		result := check.Run(ctx, key.trial.Level(), options)
		return func() {
			s.checks.running = runningCheck{}
			s.takeOutcome(key.hero, &Outcome{Result: result, Trial: key.trial, limited: key.limit})
		}
	})
}

// takeOutcome shows an outcome. Part of a list does not replace a whole one, in
// which the user is watching them turn mended.
func (s Checker) takeOutcome(row rowKey, outcome *Outcome) {
	for _, hero := range s.checks.Heroes {
		if hero.key() != row || !outcome.Whole() && hero.Outcome != nil && hero.Outcome.Whole() {
			continue
		}
		hero.Outcome = outcome
		if hero == s.checks.Picked() && s.checks.chosen != nil {
			s.checks.chosen.findAgain(outcome)
		}
	}
}

// Chosen is the finding that the user is looking at. It outlasts the list that it came from.
type Chosen struct {
	check.Finding
	Trial Trial // in which it was found
	// Number is its place in the picked hero's list, from 1. It is 0 once a check has not found it again.
	Number int
	// Tick is the one on which it happens, on the branch that plays it.
	Tick   int
	branch int
}

// Chosen returns the finding that the user is looking at, or nil.
func (c *Checks) Chosen() *Chosen { return c.chosen }

// PlaysChosen reports whether the present branch has the chosen finding's keys.
func (v *View) PlaysChosen() bool {
	return v.checks.chosen != nil && v.checks.chosen.branch == v.timeline.BranchID()
}

// findAgain looks in a newer list for the nearest finding of the same kind, within two units.
func (c *Chosen) findAgain(outcome *Outcome) {
	at, nearest := c.Position, 2*fixmath.One
	c.Number = 0
	for i, f := range outcome.Findings {
		if d := max((f.Position.X - at.X).Abs(), (f.Position.Z - at.Z).Abs()); f.Kind == c.Kind && d < nearest {
			c.Finding, c.Trial, c.Number, nearest = f, outcome.Trial, i+1, d
		}
	}
}

// PlayFinding chooses one of the picked hero's findings by its number, and puts its keys on the
// timeline as a new branch. With 0 it plays the chosen one again.
func (s Checker) PlayFinding(number int) error {
	hero := s.checks.Picked()
	if outcome := hero.Outcome; outcome != nil && 0 < number && number <= len(outcome.Findings) {
		s.checks.chosen = &Chosen{Finding: outcome.Findings[number-1], Trial: outcome.Trial, Number: number}
	}
	chosen := s.checks.chosen
	if chosen == nil {
		return nil
	}
	s.timeline.Dismiss(timeline.OtherSolver)
	s.timeline.Reset(timeline.Tuning(s.Level().Player, chosen.Trial.Player))
	err := s.timeline.Walk(chosen.Input)
	if chosen.Trial.Stage != s.timeline.Stage() {
		s.timeline.CompareWithEarlier(chosen.Trial.Stage)
	}
	chosen.Tick, chosen.branch = s.timeline.Len(), s.timeline.BranchID()
	// A script may end slowed down, and the user walks on as the hero.
	return cmp.Or(err, s.timeline.Tune(replay.Change{Speed: &chosen.Trial.Player.Speed}))
}

// LeaveFinding makes no finding the chosen one.
func (s Checker) LeaveFinding() { s.checks.chosen = nil }

// CanReport reports whether every hero's check has ended, on the level as it is now.
func (v *View) CanReport() bool { return !slices.ContainsFunc(v.checks.Heroes, v.lacksVerdict) }

// SaveReport writes the verdicts and the findings as one HTML file.
func (s Checker) SaveReport(illustrator report.NewIllustrator) error {
	if !s.CanReport() {
		return text.Msg("A report needs every hero's verdict. Check the level, and let that finish.")
	}
	if s.project.Err != nil {
		return s.project.Err
	}
	about := report.Level{Name: s.level.stem(), Level: s.Level(), Places: s.Places(), Allowed: s.checks.allowed()}
	about.SetScene(cmp.Or(s.Scene(), new(Scene)).Result, s.level.document.Origin())
	sections := []report.Level{about}
	if s.level.path != "" && !s.Unsaved() && s.config.Options == (store.Options{}) {
		sections[0].Args = []string{filepath.Base(s.level.path)}
	}
	for _, hero := range s.checks.Heroes {
		if hero.Problem != nil {
			sections[0].Err = errors.Join(sections[0].Err, hero.Problem)
			continue
		}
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
			Name: hero.Name, Radius: hero.Radius, Speed: hero.Speed, Result: s.Judged(hero.Outcome),
		})
	}
	sections = slices.DeleteFunc(sections, func(l report.Level) bool { return len(l.Heroes) == 0 && l.Err == nil })
	return s.Files.Export(".html", store.Report, func(w io.Writer) error { return report.Write(w, s.config.Lang, sections, illustrator) })
}

// retestKey is the key of the job that replays the findings of an outcome.
type retestKey struct {
	outcome *Outcome
	trial   Trial
}

// wantRetest replays a hero's findings on the level as it is now.
func (s Checker) wantRetest(hero *Hero) {
	outcome, trial := hero.Outcome, s.trial(hero)
	if outcome != nil && (outcome.Trial == trial || hero.Problem != nil) {
		outcome.Mended, outcome.retested = nil, Trial{}
		return
	}
	if outcome == nil || outcome.retested == trial {
		return
	}
	j := s.jobs.want(retestKey{outcome, trial})
	if j == nil {
		return
	}
	fromOldSpawn := trial // or moving the spawn point would seem to mend all that the keys then miss
	fromOldSpawn.Player.Position = outcome.Player.Position
	// The keys of a faster hero go elsewhere, and it can still walk as slowly as before.
	if was, now := outcome.Player, &fromOldSpawn.Player; now.Speed*now.DT >= was.Speed*was.DT {
		now.Speed, now.DT = was.Speed, was.DT
	}
	findings := outcome.Findings
	j.run(func(ctx context.Context) func() {
		mended := make([]bool, len(findings))
		atOldSpawn, atNewSpawn := check.NewReplayer(fromOldSpawn.Level(), trial.Stage.World), check.NewReplayer(trial.Level(), trial.Stage.World)
		for i := 0; i < len(findings) && ctx.Err() == nil; i++ {
			replayer := atOldSpawn
			if len(findings[i].Input) == 0 || findings[i].Kind == check.Spawn { // it is about the spawn point
				replayer = atNewSpawn
			}
			mended[i] = !replayer.Reproduces(findings[i])
		}
		return func() { outcome.Mended, outcome.retested = mended, trial }
	})
}
