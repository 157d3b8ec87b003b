package session_test

import (
	"slices"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/store/storetest"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

const room = `name: Room # with one pillar
colliders:
  - {name: wall, type: box, center: [0, 4], size: [10, 1]}
  - {name: pillar, type: cylinder, center: [3, 0], radius: 1}
`

// user works a session that has no picture and no disk.
type user struct {
	*session.Session
	t       testing.TB
	store   *store.Store
	files   *storetest.Memory
	notices []session.Notice
}

// start opens room.yaml.
func start(t testing.TB) *user {
	u := &user{t: t}
	u.store, u.files = storetest.New(map[string]string{"room.yaml": room})
	u.restart()
	return u
}

// restart is a crash, and the next start of the program.
func (u *user) restart() {
	u.files.Crash()
	u.Session = session.New(session.Config{Store: u.store, Interactive: true, Drafts: "drafts", Budget: 300_000})
	u.t.Cleanup(u.Close)
	u.do(session.Open{Name: "room.yaml"}, session.OfferDrafts{})
}

func (u *user) try(command session.Command) error {
	notices, err := u.Do(command)
	u.notices = append(u.notices, notices...)
	return err
}

func (u *user) do(commands ...session.Command) {
	u.t.Helper()
	for _, command := range commands {
		if err := u.try(command); err != nil {
			u.t.Fatalf("%T: %v", command, err)
		}
	}
}

// answer checks which question is on show, and answers it.
func (u *user) answer(title, label text.Phrase) {
	u.t.Helper()
	question := u.Question()
	if question == nil || question.Title != title {
		u.t.Fatalf("the question is %v, want %v", question, title)
	}
	u.do(session.Answer{Label: label, Path: question.Path})
}

func (u *user) heard(kind session.NoticeKind) bool {
	return slices.ContainsFunc(u.notices, func(n session.Notice) bool { return n.Kind == kind })
}

func (u *user) file(path string) string {
	content, _ := u.files.Get(path)
	return content
}

// moving returns the edit that puts a collider's centre at x, z.
func (u *user) moving(index int, x, z fixmath.Num) document.Edit {
	c := u.Level().Colliders[index]
	c.Center = fixmath.Vec{X: x * fixmath.One, Z: z * fixmath.One}
	return document.Edit{Set: map[int]levels.Collider{index: c}}
}

func (u *user) movePillar(x fixmath.Num) { u.do(session.Apply{Edit: u.moving(1, x, 0)}) }

func (u *user) pillar() fixmath.Num { return u.Level().Colliders[1].Center.X / fixmath.One }

func (u *user) walk(keys string) {
	u.t.Helper()
	script, err := replay.ParseScript("keys", keys)
	if err != nil {
		u.t.Fatal(err)
	}
	u.do(session.Walk{Script: script})
}

var wait = session.Receive{Wait: true}
