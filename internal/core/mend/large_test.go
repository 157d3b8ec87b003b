package mend_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

var (
	large     = flag.Bool("large", false, "run the costly tests")
	roomCount = flag.Uint64("rooms", 12, "how many random rooms to mend with -large")
	firstRoom = flag.Uint64("first-room", 0, "the seed of the first")
)

// mendRooms holds the share of some random rooms that are proved, and that the first check leaves
// unknown, to their bounds. A room with a choice counts as mended if one side of it is proved.
func mendRooms(t *testing.T, first, count uint64) {
	var proved, chosen, changes, warningsBefore, warningsAfter uint64
	var floor, lost fixmath.Num
	verdicts := map[check.Verdict]uint64{}
	for seed := first; seed < first+count; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			level := rooms.Mixed(seed)
			r := run(t, level, mend.Options{})
			if !r.Proved && len(r.Choices) > 0 {
				chosen++
				if r = run(t, level, mend.Options{Passages: mend.Close}); !r.Proved {
					r = run(t, level, mend.Options{Passages: mend.Widen})
				}
			}
			if verdicts[r.Outcomes[0].Before.Verdict]++; r.Outcomes[0].Before.Verdict == check.Unknown {
				t.Logf("unknown at first: %+v", r.Outcomes[0].Before.Doubts)
			}
			if r.Proved {
				proved++
			} else {
				t.Logf("not proved:\n%s", strings.Join(words(text.English, level, r), "\n"))
			}
			before, after := r.Outcomes[0].Warnings()
			warningsBefore, warningsAfter = warningsBefore+uint64(before), warningsAfter+uint64(after)
			changes, floor, lost = changes+uint64(len(r.Changes)), floor+r.Floor, lost+r.FloorLost
		})
	}
	t.Logf("%d rooms, at first %v: %d proved, %d needed a choice; %d changes; %v of %v square units lost; warnings from %d to %d",
		count, verdicts, proved, chosen, changes, lost, floor, warningsBefore, warningsAfter)
	if 100*proved < 95*count {
		t.Error("fewer than 95% are proved")
	}
	if 100*verdicts[check.Unknown] > 2*count {
		t.Error("more than 2% are unknown")
	}
}

func TestARoomWithFlushJointsIsMended(t *testing.T) { mendRooms(t, 1, 1) }

func needsLarge(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
}

func TestLargeRandomRoomsAreMended(t *testing.T) {
	needsLarge(t)
	mendRooms(t, *firstRoom, *roomCount)
}

func TestLargeAFirstDraftIsProvedForBothHeroesAndStaysSymmetric(t *testing.T) {
	needsLarge(t)
	level := threeLanes(t)
	heroes := []roster.Hero{{Name: "small", Radius: rooms.Tenths(5), Speed: rooms.Tenths(65)}, {Name: "large", Radius: rooms.Tenths(11), Speed: rooms.Tenths(55)}}
	r := run(t, level, mend.Options{Heroes: heroes})
	if !r.Proved || !isSafe(t, r.Level, heroes[0]) || !isSafe(t, r.Level, heroes[1]) {
		t.Errorf("got %q", words(text.English, level, r))
	}
	for _, c := range r.Level.Colliders {
		if !slices.ContainsFunc(r.Level.Colliders, func(twin levels.Collider) bool {
			return twin.Center == c.Center.Neg() && twin.Radius == c.Radius && twin.HalfX == c.HalfX && twin.HalfZ == c.HalfZ
		}) {
			t.Errorf("%q at %v has no twin", c.Name, c.Center)
		}
	}
}

func TestLargeEveryWarningIsTried(t *testing.T) {
	needsLarge(t)
	level := levels.New()
	const seams = 15
	for i := range seams {
		level.Colliders = append(level.Colliders, rooms.Box(80*i, 30+i, 20, 10, 0), rooms.Box(80*i+20, 30+i, 20, 10, 0))
	}
	r := run(t, level, mend.Options{Allow: []check.Kind{check.Escape, check.Throw}, Warnings: true})
	if len(r.Changes) != seams || len(snags(r.Outcomes[0].After)) > 0 {
		t.Errorf("got %q", words(text.English, level, r))
	}
}

func BenchmarkMend(b *testing.B) {
	lane := func(b *testing.B) *levels.Level {
		level, err := levels.Load(testkit.Scenes(b, "moba", "lane.yaml"))
		testkit.Must(b, err)
		level.Player.Speed = rooms.Tenths(65)
		return level
	}
	whole := func(b *testing.B, level *levels.Level) {
		for b.Loop() {
			r := mend.Run(b.Context(), level, mend.Options{})
			if b.ReportMetric(float64(len(r.Changes)), "changes"); !r.Proved {
				b.Error("not proved")
			}
		}
	}
	b.Run("jungle-300", func(b *testing.B) { whole(b, rooms.Jungle(300)) })
	b.Run("lane", func(b *testing.B) { whole(b, lane(b)) })
	b.Run("one-fix", func(b *testing.B) {
		level := lane(b)
		checked := check.Run(b.Context(), level, check.Options{})
		for i := 0; b.Loop(); i++ {
			mend.Run(b.Context(), level, mend.Options{Only: &checked.Findings[i%checked.Errors()]})
		}
	})
}
