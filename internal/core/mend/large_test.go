package mend_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/mend"
	"github.com/contactlens/contactlens/internal/dev/rooms"
)

var (
	large     = flag.Bool("large", false, "run the costly tests")
	roomCount = flag.Uint64("rooms", 12, "how many random rooms to mend with -large")
	firstRoom = flag.Uint64("first-room", 0, "the seed of the first")
)

// TestLargeRandomRoomsAreMended counts a room with a choice as mended if one side of it is proved.
func TestLargeRandomRoomsAreMended(t *testing.T) {
	if !*large {
		t.Skip("needs -large")
	}
	var broken, proved, chosen, changes, warningsBefore, warningsAfter uint64
	var floor, lost fixmath.Num
	for seed := *firstRoom; seed < *firstRoom+*roomCount; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			level := rooms.Random(seed)
			r := run(t, level, mend.Options{})
			if !r.Proved && len(r.Choices) > 0 {
				chosen++
				if r = run(t, level, mend.Options{Passages: mend.Close}); !r.Proved {
					r = run(t, level, mend.Options{Passages: mend.Widen})
				}
			}
			if r.Outcomes[0].Before.Errors() > 0 {
				broken++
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
	t.Logf("%d rooms, %d with errors: %d proved, %d needed a choice; %d changes; %v of %v square units lost; warnings from %d to %d",
		*roomCount, broken, proved, chosen, changes, lost, floor, warningsBefore, warningsAfter)
	if 100*proved < 95**roomCount {
		t.Error("fewer than 95% are proved")
	}
}
