package session_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/core/session"
)

// Its east wall is closed, but for a slit that is narrower than the hero.
func startWithASlit(t *testing.T) *user {
	u := start(t)
	u.files.Put("room.yaml", strings.NewReplacer("center: [3, 3], size: [1, 3]", "center: [3, 1.3], size: [1, 2.4]", "speed: 2", "speed: 6.5").Replace(cell))
	u.do(session.Open{Name: "room.yaml"})
	return u
}

func TestAFixIsPreviewedAndIsOneStepOfUndo(t *testing.T) {
	u := startWithASlit(t)
	before := u.Level()
	u.do(session.Check{}, wait, session.SeekFix{}, wait)
	u.lists("player 6.5 breaks")
	if offer := u.Fix().Offer(); !offer.Proved || u.Unsaved() || !u.heard(session.FixOffered) {
		t.Fatalf("the offer is %+v", offer)
	}
	u.do(session.UseFix{}, wait)
	u.lists("player 6.5 safe")
	u.do(session.Undo{}, wait)
	u.lists("player 6.5 breaks")
	if !slices.Equal(u.Level().Colliders, before.Colliders) || u.Fix() != nil {
		t.Errorf("undo left %+v", u.Level().Colliders)
	}
}

func TestOneFindingIsFixed(t *testing.T) {
	u := startWithASlit(t)
	u.do(session.Check{}, wait)
	if u.CanFix() {
		t.Error("no finding is chosen")
	}
	u.do(session.PlayFinding{Number: 1}, session.SeekFix{OnlyChosen: true}, wait)
	if changes := u.Fix().Offer().Changes; len(changes) != 1 || changes[0].Kind != u.Checks().Chosen().Kind {
		t.Errorf("the changes are %+v", changes)
	}
}

func TestAFixOfWhatIsNoLongerOpenIsDropped(t *testing.T) {
	for _, change := range []func(*user){
		func(u *user) { u.do(session.Apply{Edit: u.moving(0, 0, 4)}) },
		func(u *user) { u.do(session.AddHero{}) },
		func(u *user) { u.do(session.Open{Name: "room.yaml"}) },
	} {
		u := startWithASlit(t)
		u.do(session.SeekFix{}, wait)
		change(u)
		level := u.Level()
		if u.do(session.UseFix{}); u.Fix() != nil || u.Level() != level {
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
	u.do(session.Open{Name: "room.yaml"}, session.SeekFix{}, wait)
	offers := u.Fix().Offers
	if len(offers) != 2 || !offers[0].Proved || !offers[1].Proved || offers[0].FloorLost <= offers[1].FloorLost {
		t.Fatalf("the offers are %+v", offers[0])
	}
	u.do(session.ShowOffer{Index: 1}, session.UseFix{})
	if !slices.Equal(u.Level().Colliders, offers[1].Level.Colliders) {
		t.Errorf("the level holds %+v", u.Level().Colliders)
	}
}

func TestAReportNeedsEveryVerdict(t *testing.T) {
	u := startCell(t, twoHeroes)
	if u.try(session.SaveReport{}) == nil {
		t.Error("nothing was checked")
	}
	u.do(session.Check{}, wait, session.SaveReport{}, wait)
	page := u.file("room.html")
	if !strings.Contains(page, "slow") || !strings.Contains(page, "fast") || !strings.Contains(page, "<svg") {
		t.Errorf("the page is %s", page)
	}
	if u.do(session.Apply{Edit: u.moving(0, 0, 4)}); u.CanReport() {
		t.Error("the verdicts are out of date")
	}
}
