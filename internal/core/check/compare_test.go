package check_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/internal/core/check"
)

var (
	rooms     = flag.Uint64("rooms", 3, "how many random rooms to search")
	firstRoom = flag.Uint64("first-room", 0, "the seed of the first; the search was tuned on 10000 to 10799")
)

// roomBudget suits a room of this size. It owes nothing to what the plain search took in any one room.
const roomBudget = 55_000

func TestItFindsWhatAPlainSearchFindsInAFifthOfTheTicks(t *testing.T) {
	type tally struct{ rooms, ticks int64 }
	var plain, fifth, full tally
	count := func(sum *tally, breached bool, ticks int64) {
		if sum.ticks += ticks; breached {
			sum.rooms++
		}
	}
	for seed := *firstRoom; seed < *firstRoom+*rooms; seed++ {
		level := randomRoom(seed)
		want, ticks := plainSearch(level)
		count(&plain, want, ticks)
		search := func(sum *tally, budget int64) {
			result := run(t, level, check.Options{Budget: budget})
			got := slices.Contains(kindsOf(result), check.Breach)
			if count(sum, got, result.Ticks); want && !got {
				t.Errorf("room %d: no breach found in %d ticks", seed, result.Ticks)
			}
		}
		search(&fifth, roomBudget)
		if testing.Verbose() { // only for the figures
			search(&full, check.DefaultBudget)
		}
	}
	if plain.rooms == 0 {
		t.Error("no room has a breach to find")
	}
	if 5*fifth.ticks > plain.ticks {
		t.Errorf("%d ticks are over a fifth of the plain search's %d", fifth.ticks, plain.ticks)
	}
	t.Logf("plain search: %+v; with the rooms' budget: %+v; with the default budget: %+v", plain, fifth, full)
}

func TestTheSweptSolverNeverBreaksInRandomRooms(t *testing.T) {
	for seed := *firstRoom; seed < *firstRoom+*rooms; seed++ {
		sweptIsSound(t, fmt.Sprint("room ", seed), randomRoom(seed))
	}
}
