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
	u.must(u.Files.Open("room.yaml", ""))
	u.Files.OfferDrafts()
	u.update()
}

// try takes what a method has returned, and updates the session as a window would.
func (u *user) try(err error) error {
	u.Update()
	u.notices = append(u.notices, u.Notices()...)
	return err
}

func (u *user) must(err error) {
	u.t.Helper()
	if u.try(err) != nil {
		u.t.Fatal(err)
	}
}

func (u *user) update() { u.must(nil) }

// wait lets all background work end.
func (u *user) wait() {
	u.Wait()
	u.update()
}

// answer checks which question is on show, and answers it.
func (u *user) answer(title, label text.Phrase) {
	u.t.Helper()
	question := u.Question()
	if question == nil || question.Title != title {
		u.t.Fatalf("the question is %v, want %v", question, title)
	}
	u.must(u.Answer(label, question.Path))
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

func (u *user) movePillar(x fixmath.Num) { u.must(u.Editor.Apply(u.moving(1, x, 0))) }

func (u *user) pillar() fixmath.Num { return u.Level().Colliders[1].Center.X / fixmath.One }

func (u *user) walk(keys string) {
	u.t.Helper()
	script, err := replay.ParseScript("keys", keys)
	if err != nil {
		u.t.Fatal(err)
	}
	u.must(u.Player.Walk(script))
}
