package session_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/viewer"
)

// Its east wall is closed, but for a slit that is narrower than the hero.
func startWithASlit(t *testing.T) *user {
	u := start(t)
	u.files.Put("room.yaml", strings.NewReplacer("center: [3, 3], size: [1, 3]", "center: [3, 1.3], size: [1, 2.4]", "speed: 2", "speed: 6.5").Replace(cell))
	u.must(u.Files.Open("room.yaml", ""))
	return u
}

func TestAFixIsPreviewedAndIsOneStepOfUndo(t *testing.T) {
	u := startWithASlit(t)
	before := u.Level()
	u.Checker.Check()
	u.wait()
	u.must(u.Checker.SeekFix(false))
	u.wait()
	u.lists("player 6.5 breaks")
	if offer := u.Fix().Offer(); !offer.Proved || u.Unsaved() || !u.heard(session.FixOffered) {
		t.Fatalf("the offer is %+v", offer)
	}
	u.must(u.Checker.UseFix())
	u.wait()
	u.lists("player 6.5 safe")
	u.Editor.Undo()
	u.wait()
	u.lists("player 6.5 breaks")
	if !slices.Equal(u.Level().Colliders, before.Colliders) || u.Fix() != nil {
		t.Errorf("undo left %+v", u.Level().Colliders)
	}
}

func TestAFixIsDroppedWithWhatItWasSoughtFor(t *testing.T) {
	for name, change := range map[string]func(*user){
		"open edges": func(u *user) { u.Checker.AllowEscapes(true) },
		"the import": func(u *user) { u.Checker.TrustImport(true) },
		"a place":    func(u *user) { u.must(u.Router.AddPlace(fixmath.Vec{}, func() {})) },
		"an accept":  func(u *user) { u.must(u.Checker.Accept(check.Finding{Kind: check.Snag}, "")) },
	} {
		u := start(t)
		u.must(u.Checker.SeekFix(false))
		change(u)
		if u.update(); u.Fix() != nil {
			t.Errorf("it outlasts %s", name)
		}
	}
}

func TestNoFixLeavesAHeroOut(t *testing.T) {
	u := startCell(t, "heroes: [{name: slow, radius: 0.5, speed: 2}, {name: comet, radius: 0.5, speed: 90000}]")
	if u.try(u.Checker.SeekFix(false)) == nil || u.Fix() != nil || u.Checks().Picked().Problem != nil {
		t.Errorf("the problem is %v", u.Checks().Picked().Problem)
	}
}

func TestOneFindingIsFixed(t *testing.T) {
	u := startWithASlit(t)
	u.Checker.Check()
	u.wait()
	if u.CanFix() {
		t.Error("no finding is chosen")
	}
	u.must(u.Checker.PlayFinding(1))
	u.must(u.Checker.SeekFix(true))
	u.wait()
	if changes := u.Fix().Offer().Changes; len(changes) != 1 || changes[0].Kind != u.Checks().Chosen().Kind {
		t.Errorf("the changes are %+v", changes)
	}
}

func TestAFixSaysWhatNoEditHelpsBeforeItsOffers(t *testing.T) {
	u := startCell(t, "heroes:\n  - {name: slow, radius: 0.5, speed: 2}\n  - {name: rider, radius: 0.5, speed: 9}\n")
	u.must(u.Checker.SeekFix(false))
	u.wait()
	if told := u.Fix().Hopeless; len(told) != 1 || told[0].Hero.Name != "rider" || u.Fix().Offer().Proved {
		t.Errorf("it told %+v", told)
	}
}

func TestAFixOfWhatIsNoLongerOpenIsDropped(t *testing.T) {
	for _, change := range []func(*user){
		func(u *user) { u.must(u.Editor.Apply(u.moving(0, 0, 4))) },
		func(u *user) { u.must(u.Checker.AddHero()) },
		func(u *user) { u.must(u.Files.Open("room.yaml", "")) },
	} {
		u := startWithASlit(t)
		u.must(u.Checker.SeekFix(false))
		u.wait()
		change(u)
		level := u.Level()
		if u.must(u.Checker.UseFix()); u.Fix() != nil || u.Level() != level {
			t.Error("an old fix was used")
		}
	}
}

func TestBothSidesOfAChoiceAreOffered(t *testing.T) {
	u := start(t)
	u.files.Put("room.yaml", `player: {position: [0, -2], radius: 0.5, speed: 6.5}
colliders:
  - {type: box, center: [0, 5], size: [11, 1]}
  - {type: box, center: [0, -5], size: [11, 1]}
  - {type: box, center: [-5, 0], size: [1, 11]}
  - {type: box, center: [5, 0], size: [1, 11]}
  - {type: box, center: [-2.75, 0], size: [4.5, 2]}
  - {type: box, center: [2.76, 0], size: [4.5, 2]}
`)
	u.must(u.Files.Open("room.yaml", ""))
	u.must(u.Checker.SeekFix(false))
	u.wait()
	offers := u.Fix().Offers
	if len(offers) != 2 || !offers[0].Proved || !offers[1].Proved || offers[0].FloorLost <= offers[1].FloorLost {
		t.Fatalf("the offers are %+v", offers[0])
	}
	u.Checker.ShowOffer(1)
	u.update()
	u.must(u.Checker.UseFix())
	if !slices.Equal(u.Level().Colliders, offers[1].Level.Colliders) {
		t.Errorf("the level holds %+v", u.Level().Colliders)
	}
}

func TestAReportNeedsEveryVerdict(t *testing.T) {
	u := startCell(t, twoHeroes)
	if u.try(u.Checker.SaveReport(viewer.Illustrator)) == nil {
		t.Error("nothing was checked")
	}
	u.Checker.Check()
	u.wait()
	u.must(u.Checker.SaveReport(viewer.Illustrator))
	u.wait()
	page := u.file("room.html")
	if !strings.Contains(page, "slow") || !strings.Contains(page, "fast") || !strings.Contains(page, "<svg") {
		t.Errorf("the page is %s", page)
	}
	if u.must(u.Editor.Apply(u.moving(0, 0, 4))); u.CanReport() {
		t.Error("the verdicts are out of date")
	}
}
