package viewer

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

var (
	levelExtensions     = []string{".yaml", ".yml"}
	recordingExtensions = []string{".jsonl", ".json", ".log"}
	openExtensions      = slices.Concat(levelExtensions, recordingExtensions, []string{".unity", ".prefab"})
)

func hasExtension(name string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// chooser is the dialog that opens built-in levels and files.
type chooser struct {
	*app
	folder, typed    string
	entries          []string // folders end in a slash
	problem          error
	compare, focused bool
}

func (a *app) showChooser() {
	c := &chooser{app: a}
	c.enter(filepath.Dir(absolute(cmp.Or(a.subject.path, "level"))))
	a.dialog = &dialog{declare: c.declare}
}

func (c *chooser) enter(folder string) {
	c.folder, c.typed, c.entries, c.focused = folder, folder, nil, false
	if filepath.Dir(folder) != folder {
		c.entries = []string{"../"}
	}
	var listed []fs.DirEntry
	listed, c.problem = os.ReadDir(folder)
	var files []string
	for _, entry := range listed {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."):
		case entry.IsDir() || entry.Type()&fs.ModeSymlink != 0 && isFolder(filepath.Join(folder, name)):
			c.entries = append(c.entries, name+"/")
		case hasExtension(name, openExtensions):
			files = append(files, name)
		}
	}
	c.entries = append(c.entries, files...)
	c.ui.ScrollToTop("files")
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// pick enters a folder, or opens a file.
func (c *chooser) pick(name string) {
	path := strings.Trim(strings.TrimSpace(name), `"`)
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.folder, path)
	}
	switch {
	case isFolder(path):
		c.enter(filepath.Clean(path))
	case c.compare:
		c.choose(func() { c.fail(c.compareWith(path)) })
	default:
		c.choose(func() { c.request(path, func() {}) })
	}
}

func (c *chooser) declare() {
	u := c.ui
	box := c.dialogBox(c.say(text.OpenTitle), 620, 540)
	room := c.choices(box, choice{text.Cancel, func() {}})
	u.Checkbox("compare", draw.XYWH(room.Min.X+ui.Padding, room.Max.Y+12, room.W()-130, ui.RowHeight), c.say(text.AsGhost), &c.compare)

	row := bar(room, 6)
	u.Label(ui.CutLeft(&row, 80), c.say(text.BuiltIn), theme.Plain, theme.Muted)
	for _, name := range assets.LevelNames() {
		if c.buttonLeft(&row, ui.ID("builtin."+name), ui.Button{Label: name, Disabled: c.compare}) {
			c.choose(func() { c.request(name, func() {}) })
		}
	}
	row = bar(room, 40)
	u.Label(ui.CutLeft(&row, 80), c.say(text.Path), theme.Plain, theme.Muted)
	open := c.buttonRight(&row, "go", ui.Button{Label: c.say(text.Go)})
	if !c.focused {
		u.Focus("path", c.typed)
		c.focused = true
	}
	if _, entered := u.TextField("path", row, &c.typed); entered || open {
		c.pick(c.typed)
	}

	list := draw.Rect{Min: room.Min.Add(draw.Pt(ui.Padding, 76)), Max: room.Max.Sub(draw.Pt(ui.Padding, 0))}
	c.list.Rect(list, 4, theme.Ground)
	u.Column("files", list, func() {
		for _, name := range c.entries {
			row, ink := u.Row(24), theme.Text
			if strings.HasSuffix(name, "/") {
				ink = theme.Accent
			}
			if u.Hovered(row) {
				c.list.Rect(draw.XYWH(row.Min.X-6, row.Min.Y, row.W()+6, row.H()), 4, theme.Control)
			}
			if u.Label(row, name, theme.Plain, ink); u.Clicked(ui.ID("file."+name), row) {
				c.pick(name)
			}
		}
		if u.Row(8); c.problem != nil {
			u.Paragraph(c.problem.Error(), theme.Small, theme.Bad)
		}
		u.Paragraph(c.say(text.OpenHint), theme.Small, theme.Faint)
	})
}
