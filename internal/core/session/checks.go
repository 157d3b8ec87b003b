package session

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Outcome is what a check found and proved for one hero.
type Outcome struct {
	*check.Result
	Trial
	// Arriving says that the check is still running, and that only its findings count so far.
	Arriving bool
	// Mended says of each finding that its keys no longer run into it. It is nil until the trial has changed.
	Mended []bool

	limited  bool  // the check went on to look for the speed limit
	retested Trial // that Mended is about
}

// Whole reports that the check ran to its end.
func (o *Outcome) Whole() bool { return !o.Arriving && !o.Cancelled }

// Trial is all that the result of a check depends on.
type Trial struct {
	Stage     *timeline.Stage
	Player    physics.Body
	openEdges bool
}

// Level returns the level with the player that is tried.
func (t Trial) Level() *levels.Level {
	level := *t.Stage.Level
	level.Player = t.Player
	return &level
}

// search is the check that is running.
type search struct {
	hero     rowKey
	limit    bool // it is for the speed limit, and the verdict is known
	trial    Trial
	progress int    // in hundredths
	stop     func() // nil if there is none
}

func (v *View) trial(h *Hero) Trial {
	player := v.Level().Player
	player.Radius, player.Speed, player.DT, player.Solver = h.Radius, h.Speed, h.dt, v.checks.solver
	return Trial{v.timeline.Stage(), player, v.checks.OpenEdges}
}

// Current reports whether a hero's outcome is about the level, and the hero, as they are now.
func (v *View) Current(h *Hero) bool { return h.Outcome != nil && h.Outcome.Trial == v.trial(h) }

// lacksVerdict reports whether a hero that can be checked has no whole, current outcome.
func (v *View) lacksVerdict(h *Hero) bool {
	return h.Problem == nil && !(v.Current(h) && h.Outcome.Whole())
}

// Progress returns how far a hero's check has got, in hundredths, if it is running.
func (c *Checks) Progress(h *Hero) (int, bool) {
	return c.search.progress, c.Running() && c.search.hero == h.key()
}

// Running reports whether any check is.
func (c *Checks) Running() bool { return c.search.stop != nil }

// Check works out each hero's verdict under the present solver, and from then on again after every
// edit.
type Check struct{}

func (Check) run(s *Session) error {
	c := &s.checks
	c.wanted, c.urged, c.solver = true, true, s.timeline.Body().Solver
	return nil
}

// StopCheck ends the checks until the next [Check]. What the running one has found still arrives.
type StopCheck struct{}

func (StopCheck) run(s *Session) error {
	s.checks.wanted = false
	if s.checks.Running() {
		s.checks.search.stop()
	}
	return nil
}

// AllowEscapes says whether the body may leave the level.
type AllowEscapes struct{ On bool }

func (c AllowEscapes) run(s *Session) error {
	s.checks.OpenEdges = c.On
	return nil
}

// ShowResult takes over the result of a check of this level that was made elsewhere.
type ShowResult struct {
	Hero   string
	Result *check.Result
}

func (c ShowResult) run(s *Session) error {
	hero := s.checks.Picked()
	s.checks.solver = s.Level().Player.Solver
	hero.Name, hero.Outcome = cmp.Or(c.Hero, hero.Name), &Outcome{Result: c.Result, Trial: s.trial(hero)}
	return nil
}

// followChecks drops a check whose answer would be out of date, and starts the next that is needed,
// the picked hero's first. None starts in the middle of a gesture, and none runs while a fix is sought.
func (s *Session) followChecks() {
	c := &s.checks
	s.retestFindings()
	if c.Running() {
		current := slices.ContainsFunc(c.Heroes, func(h *Hero) bool { return h.key() == c.search.hero && s.trial(h) == c.search.trial })
		inTheWay := s.inbox.running(mending) || c.search.limit && c.wanted && slices.ContainsFunc(c.Heroes, s.lacksVerdict)
		if current && !inTheWay {
			return
		}
		s.inbox.cancel(searching)
		c.search, c.urged = search{}, false
	}
	if !c.wanted || s.level.gesture || s.inbox.running(mending) {
		return
	}
	for _, limit := range []bool{false, true} { // every verdict comes before any speed limit, which takes longer
		for _, hero := range append([]*Hero{c.Picked()}, c.Heroes...) {
			if s.lacksVerdict(hero) || limit && hero.Problem == nil && !hero.Outcome.limited && hero.Outcome.Verdict != check.NoVerdict {
				s.startSearch(hero.key(), s.trial(hero), limit)
				return
			}
		}
		c.urged = false
	}
}

func (s *Session) startSearch(hero rowKey, trial Trial, limit bool) {
	early, stop := context.WithCancel(context.Background())
	s.checks.search = search{hero: hero, limit: limit, trial: trial, stop: stop}
	options := check.Options{Budget: s.config.Budget, Limit: limit, Workers: max(runtime.GOMAXPROCS(0)-1, 1)} // one processor is the window's
	if trial.openEdges {
		options.Allow = []check.Kind{check.Escape}
	}
	s.inbox.start(searching, func(ctx context.Context, send func(delivery)) delivery {
		context.AfterFunc(ctx, stop)
		var found []check.Finding
		options.Found = func(f check.Finding) {
			found = append(found, f)
			sofar := &check.Result{Findings: slices.Clip(found)}
			send(func() { s.takeOutcome(hero, &Outcome{Result: sofar, Trial: trial, Arriving: true}) })
		}
		options.Progress = inHundredths(func(share int) { send(func() { s.checks.search.progress = share }) })
		result := check.Run(early, trial.Level(), options)
		return func() {
			s.checks.search = search{}
			s.takeOutcome(hero, &Outcome{Result: result, Trial: trial, limited: limit})
		}
	})
}

// inHundredths returns a measure of progress that calls tell only when the hundredths change.
func inHundredths(tell func(int)) func(done, total int64) {
	told := 0
	return func(done, total int64) {
		if now := int(100 * done / max(total, 1)); now != told {
			told = now
			tell(now)
		}
	}
}

// takeOutcome shows an outcome. Part of a list does not replace a whole one, in
// which the user is watching them turn mended.
func (s *Session) takeOutcome(row rowKey, outcome *Outcome) {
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
