package check

import (
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/levels"
)

func TestACutOffPlaceIsAnErrorThatChangesNoVerdict(t *testing.T) {
	level := levels.New()
	level.Player.Speed = 2 * fixmath.One
	level.Colliders = append(rooms.Random(1).Colliders[:4], rooms.Box(20, 24, 10, 40, 0), rooms.Box(20, -24, 10, 40, 0))
	opts := Options{Places: []routes.Place{{Name: "home"}, {Name: "shop", At: fixmath.Vec{X: rooms.Tenths(33)}}}}
	isCutOff := func(f Finding) bool { return f.Kind == CutOff }

	plain, result := Run(t.Context(), level, Options{}), Run(t.Context(), level, opts)
	at := slices.IndexFunc(result.Findings, isCutOff)
	if at < 0 || result.Errors() != plain.Errors()+1 || result.Verdict != plain.Verdict {
		t.Fatalf("the verdict is %s, and %s without places; the findings are %+v", result.Verdict, plain.Verdict, result.Findings)
	}
	f := result.Findings[at]
	if f.Place != "shop" || f.Cause != Narrow || (f.Size-rooms.Tenths(8)).Abs() > 2 || !slices.Equal(f.Colliders, []int{4, 5}) {
		t.Errorf("the finding is %+v", f)
	}
	slim := *level
	slim.Player.Radius = rooms.Tenths(3)
	if !NewReplayer(level, level.World()).Reproduces(f) || NewReplayer(&slim, level.World()).Reproduces(f) {
		t.Error("it should hold for this body, and not for a slimmer one")
	}
	if opts.Allow = []Kind{CutOff}; slices.ContainsFunc(Run(t.Context(), level, opts).Findings, isCutOff) {
		t.Error("it is reported although it is allowed")
	}
}
