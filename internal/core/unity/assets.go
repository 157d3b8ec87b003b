package unity

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/contactlens/contactlens/internal/base/text"
)

// finder turns GUIDs into paths. It searches each set of folders when that is first needed.
type finder struct {
	searchArea
	given bool // --assets chose the area
	// The project's own files come first, so the many files of its packages are seldom searched.
	own, installed func() catalog
	// byDefault is what would be searched without --assets. It serves only to give advice.
	byDefault func() catalog
}

func newFinder(files Files, scene Input, given string) (*finder, error) {
	area, err := newSearchArea(files, scene, given)
	return &finder{
		searchArea: area, given: given != "",
		own:       sync.OnceValue(func() catalog { return newCatalog(files, area.own()) }),
		installed: sync.OnceValue(func() catalog { return newCatalog(files, area.installed(files)) }),
		byDefault: sync.OnceValue(func() catalog {
			usual := areaAround(files, scene)
			return newCatalog(files, append(usual.own(), usual.installed(files)...))
		}),
	}, err
}

// find returns the files that have a GUID. More than one is a fault of the project.
func (f *finder) find(guid string) []string {
	if paths := f.own().paths[guid]; paths != nil {
		return paths
	}
	return f.installed().paths[guid]
}

// whyMissing explains a GUID that find does not know, with the advice that can still help.
func (f *finder) whyMissing(guid string) text.Arg {
	short, folder := text.Clip(guid, 32), text.Verbatim(text.Escape(f.assets))
	switch {
	case f.assets == "":
		return text.Msg("its prefab (GUID {1}) is not to be found from a pipe, so any colliders in it are left out: name the project's Assets folder with --assets", short)
	case f.given && f.byDefault().paths[guid] != nil:
		return text.Msg("its prefab (GUID {1}) is not under {2}, so any colliders in it are left out: {3}", short, folder, text.Phrase("it is found if you leave out --assets"))
	case f.own().encrypted:
		return text.Msg("its prefab (GUID {1}) cannot be found, since Tuanjie, Unity's edition for China, encrypts the GUIDs in .meta files, so any colliders in it are left out: unpack the instance in a copy of the scene (Prefab > Unpack Completely)", short)
	case f.project != "":
		return text.Msg("its prefab (GUID {1}) is neither under {2} nor in the project's packages, so any colliders in it are left out: restore it with its .meta file, or open the project in Unity to fetch the packages", short, folder)
	case f.given:
		return text.Msg("its prefab (GUID {1}) is not under {2}, so any colliders in it are left out: {3}", short, folder, text.Phrase("that is not a project's Assets folder, so the prefab may lie outside it"))
	}
	return text.Msg("its prefab (GUID {1}) is not in the scene's folder, so any colliders in it are left out: name the project's Assets folder with --assets", short)
}

// catalog holds the prefabs and models in some folders.
type catalog struct {
	paths     map[string][]string // by GUID
	encrypted bool                // Tuanjie has encrypted the GUID of at least one
}

var modelTypes = strings.Fields(".fbx .obj .dae .dxf .3ds .blend .max .ma .mb .c4d .skp .gltf .glb .vrm .spm .st")

func isModel(path string) bool {
	return slices.Contains(modelTypes, strings.ToLower(filepath.Ext(path)))
}

// newCatalog searches folders. Like Unity, it follows links and skips names that begin with a dot or
// end in a tilde. What cannot be read is not found.
func newCatalog(files Files, folders []string) catalog {
	c, visited := catalog{paths: map[string][]string{}}, map[string]bool{}
	var walk func(dir string)
	walk = func(dir string) {
		real, err := files.RealPath(dir)
		if err != nil || visited[real] {
			return
		}
		visited[real] = true
		entries, _ := files.ReadDir(dir)
		for _, entry := range entries {
			name := entry.Name()
			path := filepath.Join(dir, name)
			asset, isMeta := strings.CutSuffix(path, ".meta")
			switch {
			case strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~"):
			case entry.IsDir() || entry.Type()&fs.ModeSymlink != 0 && isFolder(files, path):
				walk(path)
			case isMeta && (isModel(asset) || strings.EqualFold(filepath.Ext(asset), ".prefab") && isFile(files, asset)):
				c.add(files, asset, readGUID(files, path))
			}
		}
	}
	for _, folder := range folders {
		walk(folder)
	}
	return c
}

func (c *catalog) add(files Files, asset, guid string) {
	if guid == "" {
		return
	}
	c.encrypted = c.encrypted || isEncrypted(guid)
	// A model's .meta file is all that is read of it, but one that was left behind must not hide the model.
	others := c.paths[guid]
	switch {
	case others == nil || len(others) == 1 && !isFile(files, others[0]):
		c.paths[guid] = []string{asset}
	case isFile(files, asset):
		c.paths[guid] = append(others, asset)
	}
}
