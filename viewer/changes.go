package viewer

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// sceneLink ties a level to the Unity scene that it came from, also once it is saved as a level file.
type sceneLink struct {
	*unity.Result
	// origins gives each collider of the document as opened its index in the scene, or -1. It is nil
	// while the document is the scene's own level.
	origins []int

	changes   []unity.Change // what to type into Unity to get changesOf
	changesOf *levels.Level
	listPath  string // where the changes were saved
}

// origins returns for each collider its index in the scene, or -1.
func (s *subject) origins() []int {
	return compose(s.document.Origins(), s.scene.origins)
}

// compose looks each index of first up in second, unless that is nil.
func compose(first, second []int) []int {
	composed := slices.Clone(first)
	for i, index := range first {
		if index >= 0 && second != nil {
			composed[i] = second[index]
		}
	}
	return composed
}

func (s *subject) changes() []unity.Change {
	if s.scene.changesOf != s.level {
		s.scene.changes, s.scene.changesOf = s.scene.Changes(s.level, s.origins()), s.level
	}
	return s.scene.changes
}

// saveChanges writes the list, to the same file each time.
func (a *app) saveChanges() error {
	link := a.subject.scene
	path := cmp.Or(link.listPath, a.freePath(".changes.txt"))
	if err := store.Disk().WriteBytes(path, store.ChangeList, []byte(unity.FormatChanges(a.subject.changes()))); err != nil {
		return err
	}
	link.listPath = path
	return nil
}

func (a *app) changeList() {
	const mostChanges = 100
	changes := a.subject.changes()
	if !a.ui.Section("changes", a.say(text.Changes, strconv.Itoa(len(changes))), &a.panels.foldChanges) {
		return
	}
	for _, change := range changes[:min(len(changes), mostChanges)] {
		a.ui.Paragraph(change.String(), theme.Small, theme.Text)
	}
	if more := len(changes) - mostChanges; more > 0 {
		a.ui.Paragraph(a.say(text.More, strconv.Itoa(more)), theme.Small, theme.Muted)
	}
	if a.ui.Button("changes.save", a.ui.Cells(0)[0], ui.Button{Label: a.say(text.SaveChanges), Disabled: len(changes) == 0}) {
		if err := a.saveChanges(); err != nil {
			a.fail(err)
		} else {
			a.announce(a.subject.scene.listPath)
		}
	}
}
