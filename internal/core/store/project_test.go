package store_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/internal/core/store/storetest"
)

const heroes = "heroes: [{name: A, radius: 1, speed: 1}]"

func TestTheNearestProjectFileIsFound(t *testing.T) {
	for _, c := range []struct {
		files      []string
		want, name string
	}{
		{nil, "", "a.yaml"},
		{[]string{"contactlens.yaml"}, "contactlens.yaml", "game/maps/a.yaml"},
		{[]string{"contactlens.yaml", "game/contactlens.yml"}, "game/contactlens.yml", "maps/a.yaml"},
		{[]string{"game/maps/ContactLens.YAML", "game/maps/contactlens.yaml.txt"}, "game/maps/ContactLens.YAML", "a.yaml"},
		{[]string{"contactlens.yaml.meta", "contactlens.yaml.bak", "contactlens.yaml~", "contactlens - Copy.yaml", "contactlens-ci.yaml", "contactlens/x"}, "", "a.yaml"},
	} {
		s, files := storetest.New(map[string]string{"game/maps/a.yaml": "", "game/contactlens": "\x7fELF\x00\x00", "game/contactlens.json": `{"kind":"snag"}`})
		for _, path := range c.files {
			files.Put(path, heroes)
		}
		p := s.ProjectOf("game/maps/a.yaml", nil)
		if found := c.want != ""; p.Err != nil || p.Name != c.name || found != (p.Project != nil) || found && p.Path != s.Abs(c.want) {
			t.Errorf("%q: %+v", c.files, p)
		}
		if c.want == "" && p.Path != s.Abs(filepath.Join("game", "maps", roster.FileName)) {
			t.Errorf("a new one would go to %s", p.Path)
		}
	}
}

func TestAProjectsPathsAreFoundInAnyLetterCase(t *testing.T) {
	s, _ := storetest.New(map[string]string{"game/contactlens.yaml": heroes, "game/Assets/Map.unity": "", "game/Assets/map.unity": "", "Shared/a.yaml": ""})
	p := s.NearestProject("game")
	for name, want := range map[string]string{
		"assets/MAP.unity": "game/Assets/Map.unity", "ASSETS/map.unity": "game/Assets/map.unity", "../shared": "Shared", "assets/none": "game/assets/none",
	} {
		if got := s.Locate(p, name); got != s.Abs(want) {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

func TestAProjectFileThatWouldBePassedOverIsAnError(t *testing.T) {
	for path, want := range map[string]string{
		"game/contactlens.yaml.txt": "rename it", "game/contactlens.yaml.yaml": "rename it", "game/contactlens.ymal": "rename it",
		"game/contact-lens.yaml": "rename it", "game/.contactlens.yml": "rename it", "game/contactlens.txt": "rename it",
		"game/contactlens": "rename it", "game/contactlens。yaml": "rename it", "contactlens.yml": "keep one",
	} {
		s, files := storetest.New(map[string]string{"contactlens.yaml": heroes, "game/a.yaml": "", path: heroes})
		p := s.ProjectOf("game/a.yaml", nil)
		if p.Err == nil || !strings.Contains(p.Err.Error(), want) || !strings.Contains(p.Err.Error(), filepath.Base(path)) {
			t.Errorf("%s: %v", path, p.Err)
		}
		_, _, err := s.ChangeProject(p, roster.Change{Remove: "A"})
		if content, _ := files.Get(path); err == nil || content != heroes {
			t.Errorf("%s was changed to %q: %v", path, content, err)
		}
	}
	for content, empty := range map[string]bool{"": true, "\ufeff \r\n": true, "# none yet\n": false, "heroes: []": false} {
		s, _ := storetest.New(map[string]string{"contactlens.yaml": content})
		if err := s.ProjectOf("a.yaml", nil).Err; empty != (err != nil) {
			t.Errorf("%q: %v", content, err)
		}
	}
}
