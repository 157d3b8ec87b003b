package desync_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/store/storetest"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// follow takes a step each second, and then stops the reading. A step "a+LINES" appends to the file a, and "a=LINES"
// replaces it. It returns after which step the result came, and the result.
func follow(t *testing.T, paths []string, steps ...string) (told string) {
	synctest.Test(t, func(t *testing.T) {
		files, memory := storetest.New(nil)
		ctx, stop := context.WithCancel(context.Background())
		defer stop()
		start, news := time.Now(), ""
		go func() {
			defer stop()
			for _, step := range steps {
				for part := range strings.SplitSeq(step, "|") {
					if part != "" && part[1] == '=' {
						memory.Put(part[:1], part[2:]+"\n")
					} else if part != "" {
						memory.Append(part[:1], part[2:]+"\n")
					}
				}
				select {
				case <-time.After(time.Second):
				case <-ctx.Done():
					return
				}
			}
		}()
		r, _, err := desync.Follower{Store: files, Level: yard(), Tell: func(m *text.Message) {
			testkit.Translated(t, m)
			if m.Phrase == "another game has begun, so the comparison starts afresh" {
				news += "restart, "
			}
		}}.Run(ctx, paths...)
		when := fmt.Sprint("step ", int(time.Since(start)/time.Second)+1)
		if ctx.Err() != nil {
			when = "stopped"
		}
		told = news + when + ": " + story(t, r, err)
	})
	return told
}

func text2(log string) string  { return strings.Join(short(log), "\n") }
func lines2(log string) string { return strings.Join(short(log)[1:], "\n") }

func TestFollowingTwoLogs(t *testing.T) {
	both := "a=" + text2(xy) + "|b=" + text2(xy)
	a := func(log string) string { return "a+" + lines2(log) }
	b := func(log string) string { return "b+" + lines2(log) }
	const south, walk, turn = `"input":[0,0,-1024]`, `{"input":[0,0,1024]}`, `{"input":[1024,0,0]}`
	long := bare + "\n" + strings.Join(rngs(1, 12_000), "\n")
	for name, c := range map[string]struct {
		steps []string
		want  string
	}{
		"nothing yet":                         {[]string{"", ""}, "stopped: unchecked"},
		"one is ahead":                        {[]string{"", both, a(`2 x ` + north + `; 3 x ` + north)}, "stopped: 2  length 2 null"},
		"the last tick":                       {[]string{both, a(`2 x "state":{"hp":1}`) + "|" + b(`2 x "state":{"hp":2}`)}, "stopped: 2 x state.hp 1 2$"},
		"far ahead, and caught up at the end": {[]string{"a=" + long + "|b=" + bare, "b+" + long[len(bare):]}, "stopped: same$"},
		"ahead, and not confirmed":            {[]string{both + "|" + a(`{"confirmed":1}; 2 x `+north)}, "stopped: unchecked"},
		"confirmed, and the same":             {[]string{both + "|" + b(`{"confirmed":1}`), a(`2 x `+north) + "|" + b(`2 x `+north)}, "stopped: same$"},
		"at once":                             {[]string{both, a(`2 x ` + north), b(`2 x ` + south), ""}, "step 3: 2 x input"},
		"a line may come":                     {[]string{both, a(`2 x ` + north + `; 2 y ` + north), b(`2 y ` + south), b(end), ""}, "step 4: 2 x input .* null"},
		"state may change":                    {[]string{both, a(`2 x "state":{"hp":1}`+end) + "|" + b(`2 x "state":{"hp":2}`), b(`2 x "state":{"hp":1}` + end)}, "stopped: same$"},
		"already withdrawn": {
			[]string{both + "|" + a(`2 x `+north) + "|" + b(`2 x `+south+end+`;{"rollback":2}; 2 x `+north)}, "stopped: same$"},
		"compared again": {[]string{both, a(`2 x `+north+end) + "|" + b(`2 x `+north+end), b(`{"rollback":2}`), b(`2 x ` + south), ""}, "step 4: 2 x input"},
		"confirmed": {
			[]string{both + "|" + b(`{"confirmed":1}`), a(`2 x `+north) + "|" + b(`2 x `+south+end), b(`{"confirmed":2}`), ""}, "step 3: 2 x input"},
		"confirmed state": {[]string{both, a(`2 x "state":{"hp":1};{"confirmed":2}`), b(`2 x "state":{"hp":2};{"confirmed":2}`), ""}, "step 3: 2 x state.hp"},
		"mispredicted": {
			[]string{both + "|" + b(`{"confirmed":1}`), a(`2 x `+north) + "|" + b(`2 x `+south), b(`{"rollback":2}; 2 x ` + north + `;{"confirmed":2}`)}, "stopped: same$"},
		"never confirmed": {[]string{both + "|" + b(`{"confirmed":1}`), a(`2 x `+north) + "|" + b(`2 x `+south)}, `stopped: unchecked \| tick 2 differs, but it is not confirmed`},
		"damage":          {[]string{both, b(`[]`), ""}, "step 2: b:5:1: expected"},
		"both restart": {
			[]string{both, "a=" + text2(`1 z "spawn":[0,0,0]`+end), "", "b+" + text2(`1 z "spawn":[0,0,0]`+end), ""}, "restart, stopped: same$"},
		"one restarts while far ahead": {
			[]string{"a=" + long + "|b=" + text2(`1 - "state":{"rng":1}; 2 - "state":{"rng":2}`), "a=" + text2(`1 - "state":{"rng":0}`+end), "", "", "", ""}, "restart, step 5: 1  state.rng 0 1"},
		"walks":         {[]string{"a=" + walk + "|b=" + walk, "a+" + walk, "b+" + turn, ""}, "step 3: 2 player input"},
		"walks restart": {[]string{"a=" + walk + "|b=" + walk, "a+" + walk, "a=" + turn + "|b=" + turn, ""}, "restart, stopped: same$"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, follow(t, []string{"a", "b"}, c.steps...), c.want) })
	}
}

func TestCtrlCComparesAsTheEndOfTheFilesWould(t *testing.T) {
	file := func(name string) string {
		return strings.TrimSpace(string(testkit.Read(t, testkit.Testdata("logs", name+".jsonl"))))
	}
	expect(t, follow(t, []string{"a", "b"}, "a="+file("last-hp1")+"|b="+file("last-hp2")), "stopped: 5 archer state.hp 1 2$")
	expect(t, follow(t, []string{"a", "b"}, "a="+file("unconfirmed-a")+"|b="+file("unconfirmed-b")), `stopped: unchecked \| tick 3 differs`)
}

func TestFollowingOneLog(t *testing.T) {
	const wrong = north + `,"pos":[0,0,1]`
	one := []string{"a"}
	expect(t, follow(t, one, "a="+text2(xy), "a+"+lines2(`2 x `+wrong), ""), "step 2: 2 x pos")
	expect(t, follow(t, one, "a="+text2(xy+`{"confirmed":1}; 2 x `+wrong), `a+{"confirmed":2}`, ""), "step 2: 2 x pos")
	expect(t, follow(t, one, "a="+text2(xy), "a+"+text2(`1 x "spawn":[0,0,0]; 1 x `+wrong), ""), "restart, step 2: 1 x pos")
	expect(t, follow(t, one, `a={`+north+`,"pos":[0,0,340]}`, "a+{"+wrong+"}", ""), "step 2: 2 player pos")
}
