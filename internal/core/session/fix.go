package session

import (
	"cmp"
	"context"
	"slices"

	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/physics"
)

// Fix is a search for changes that mend the level, and then what it offers. It changes nothing
// until [Checker.UseFix], and is dropped if anything changes that it was sought for.
type Fix struct {
	Progress int // in hundredths, until there are offers
	// Hopeless holds what no edit can help, as soon as that is known. The offers list it too.
	Hopeless []mend.Remaining
	// Offers holds one result, or two where passages leave a choice: the first closes them, and the
	// second widens them.
	Offers  []*mend.Result
	Choices []mend.Choice
	Shown   int // the offer that is previewed
	// Left marks the changes of that offer that the user leaves out, and those that build on them. It may be nil.
	Left []bool

	inputs  fixInputs
	options mend.Options
}

// fixInputs is all that a fix, and what it has proved, depend on.
type fixInputs struct {
	stage  *timeline.Stage
	heroes []roster.Hero
	places []routes.Place
	accept []roster.Accepted
	allow  []check.Kind
}

func (s Checker) fixInputs() fixInputs {
	return fixInputs{s.timeline.Stage(), s.heroesToMendFor(), s.Places(), cmp.Or(s.project.Project, new(roster.Project)).Accept, s.checks.allowed()}
}

func (a fixInputs) equal(b fixInputs) bool {
	return a.stage == b.stage && slices.Equal(a.heroes, b.heroes) && slices.Equal(a.places, b.places) && slices.Equal(a.accept, b.accept) && slices.Equal(a.allow, b.allow)
}

// dropStaleFix drops a fix whose inputs have changed.
func (s Checker) dropStaleFix() {
	if s.fix != nil && !s.fix.inputs.equal(s.fixInputs()) {
		s.fix = nil
	}
}

// seeking reports that the search has not ended. f may be nil.
func (f *Fix) seeking() bool { return f != nil && f.Offers == nil }

// Fix returns the fix that is being sought or offered, or nil.
func (v *View) Fix() *Fix { return v.fix }

// Offer returns the offer that is previewed, or nil if there is none yet. f may be nil.
func (f *Fix) Offer() *mend.Result {
	if f == nil || len(f.Offers) == 0 {
		return nil
	}
	return f.Offers[f.Shown]
}

// CanFix reports whether the chosen finding is one that a fix can help, and is about the level as it
// is now, under the classic solver.
func (v *View) CanFix() bool {
	chosen, hero := v.checks.chosen, v.checks.Picked()
	return chosen != nil && chosen.Number > 0 && mend.Attempts(chosen.Finding) && chosen.Trial == v.trial(hero) &&
		chosen.Trial.Player.Solver == physics.Classic && hero.dt == v.Level().Player.DT
}

// heroesToMendFor leaves out those that do not suit the level, or that were tuned to another dt.
func (s Checker) heroesToMendFor() (heroes []roster.Hero) {
	for _, hero := range s.checks.Heroes {
		if hero.Problem == nil && hero.dt == s.Level().Player.DT {
			heroes = append(heroes, hero.Hero)
		}
	}
	return heroes
}

// SeekFix looks for changes that mend every hero's errors, or only the chosen finding, which may be a warning.
func (s Checker) SeekFix(onlyChosen bool) error {
	s.Editor.EndGesture(true)
	for _, hero := range s.checks.Heroes {
		if hero.Problem != nil { // or "safe for every hero" would leave it out
			return hero.Problem
		}
	}
	in, project := s.fixInputs(), s.project
	options := mend.Options{Heroes: in.heroes, Places: in.places, Allow: in.allow, Memory: &s.checks.memory, Scene: s.level.document.Origin() != nil}
	if scene := s.level.scene; scene != nil {
		options.Objects = scene.Objects(in.stage.Level, s.level.document.Origin())
	}
	options.Accepted = func(f check.Finding) bool {
		_, accepted := project.Accepts(project.Name, f)
		return accepted
	}
	options.Doubts, options.Spawn = s.level.source().Doubts(options.Allow), s.level.source().Trust()
	if onlyChosen {
		if !s.CanFix() {
			return nil
		}
		options.Only, options.Accepted = new(s.checks.chosen.Finding), nil
	}
	s.fix = &Fix{inputs: in, options: options}
	return nil
}

// wantFix runs the search of a fix that has no offers yet.
func (s Checker) wantFix() {
	fix := s.fix
	if !fix.seeking() {
		return
	}
	j := s.jobs.want(fix)
	if j == nil {
		return
	}
	level, options := *fix.inputs.stage.Level, fix.options
	level.Player.Solver = physics.Classic
	j.run(func(ctx context.Context) func() {
		options.Hopeless = func(left mend.Remaining) { j.send(func() { fix.Hopeless = append(fix.Hopeless, left) }) }
		attempt := func(passages mend.Passages) *mend.Result {
			options.Passages = passages
			options.Progress = j.percent(&fix.Progress)
			return mend.Run(ctx, &level, options)
		}
		first := attempt(mend.Ask)
		offers := []*mend.Result{first}
		if len(first.Choices) > 0 {
			options.Hopeless = nil
			offers = []*mend.Result{attempt(mend.Close), attempt(mend.Widen)}
		}
		return func() {
			fix.Offers, fix.Choices = offers, first.Choices
			s.notify(Notice{Kind: FixOffered})
		}
	})
}

// ShowOffer previews another of the fix's offers.
func (s Checker) ShowOffer(index int) {
	if s.fix != nil && 0 <= index && index < len(s.fix.Offers) {
		s.fix.Shown, s.fix.Left = index, nil
	}
}

// ToggleChange leaves a change of the previewed offer out, or takes it again. It stays out if it builds on one that is.
func (s Checker) ToggleChange(index int) {
	offer := s.fix.Offer()
	if offer == nil || index < 0 || index >= len(offer.Changes) {
		return
	}
	left := make([]bool, len(offer.Changes))
	copy(left, s.fix.Left)
	left[index] = !left[index]
	if _, s.fix.Left = offer.Without(left); !slices.Contains(s.fix.Left, true) {
		s.fix.Left = nil
	}
}

// Takes reports whether a change of the previewed offer is to be made.
func (f *Fix) Takes(index int) bool { return f.Left == nil || !f.Left[index] }

// UseFix makes the changes that are previewed and not left out, as one step of undo, and checks the level again.
func (s Checker) UseFix() error {
	offer := s.fix.Offer()
	if offer == nil {
		return nil
	}
	edit := offer.Edit
	if s.fix.Left != nil {
		edit, _ = offer.Without(s.fix.Left)
	}
	if err := s.Editor.Apply(edit); err != nil {
		return err
	}
	s.fix, s.selection = nil, nil
	s.checks.wanted, s.checks.solver, s.checks.chosen = true, physics.Classic, nil
	return nil
}

// DropFix ends the search for a fix, or turns its offers down.
func (s Checker) DropFix() { s.fix = nil }
