package scenegraph

import (
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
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

// searchArea says where an import looks for prefabs.
type searchArea struct {
	assets  string // empty if there is no folder to search
	project string // the folder that holds Assets and Packages, or empty if assets is in no project
}

// newSearchArea returns the area of the folder that --assets gave, or else that of the scene.
func newSearchArea(files Files, scene Input, given string) (searchArea, error) {
	switch {
	case given == "":
		return areaAround(files, scene), nil
	case !isFolder(files, given):
		return searchArea{}, text.Msg("--assets: {1} is not a folder", text.Escape(given))
	case hasName(files.Abs(given), "Assets"):
		return searchArea{given, filepath.Dir(files.Abs(given))}, nil
	case isFolder(files, filepath.Join(given, "Assets")):
		return searchArea{given, given}, nil
	}
	return searchArea{assets: given}, nil
}

// areaAround finds a scene's project. Packages often bring a folder named Assets of their own, so the
// one beside ProjectSettings wins, and failing that the outermost. Without one, it is the scene's folder.
func areaAround(files Files, scene Input) searchArea {
	if scene.NoFolder {
		return searchArea{}
	}
	area := searchArea{assets: filepath.Dir(scene.Path)}
	for dir := files.Abs(area.assets); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		project := filepath.Dir(dir)
		switch assets := filepath.Join(project, "Assets"); {
		case hasName(dir, "Assets"):
			area = searchArea{dir, project}
		case (hasName(dir, "Packages") || hasName(dir, "Library")) && isFolder(files, assets):
			area = searchArea{assets, project}
		default:
			continue
		}
		if isFolder(files, filepath.Join(project, "ProjectSettings")) {
			break
		}
	}
	return area
}

func hasName(path, name string) bool { return strings.EqualFold(filepath.Base(path), name) }

// own returns the folders with the project's own files.
func (a searchArea) own() []string {
	switch {
	case a.assets == "":
		return nil
	case a.project == "":
		return []string{a.assets}
	}
	return []string{a.assets, filepath.Join(a.project, "Packages")}
}

// installed returns the folders of the packages that the project's manifest names on this disk, and of
// those that Unity has fetched.
func (a searchArea) installed(files Files) (folders []string) {
	if a.project == "" {
		return nil
	}
	packages := filepath.Join(a.project, "Packages")
	sources := readManifest(files, filepath.Join(packages, "manifest.json"))
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		folder, isLocal := strings.CutPrefix(sources[name], "file:")
		if !isLocal || strings.HasPrefix(strings.ReplaceAll(folder, `\`, "/"), "//") { // a Git URL, or another computer
			continue
		}
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(packages, folder)
		}
		if isFile(files, filepath.Join(folder, "package.json")) {
			folders = append(folders, folder)
		}
	}
	return append(folders, filepath.Join(a.project, "Library", "PackageCache"))
}

// readManifest returns where each package comes from, or nothing if the file cannot be read.
func readManifest(files Files, path string) map[string]string {
	var manifest struct{ Dependencies map[string]string }
	if json.Unmarshal([]byte(readHead(files, path, 1<<20)), &manifest) != nil {
		return nil
	}
	return manifest.Dependencies
}

// readHead returns the first bytes of a regular file without a byte-order mark, or "" if there is none.
func readHead(files Files, path string, size int64) string {
	if !isFile(files, path) {
		return ""
	}
	file, err := files.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, size))
	return strings.TrimPrefix(string(head), "\uFEFF")
}

func isFolder(files Files, path string) bool {
	info, err := files.Stat(path)
	return err == nil && info.IsDir()
}

func isFile(files Files, path string) bool {
	info, err := files.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// readGUID returns the GUID in a .meta file, in lower case, or "".
func readGUID(files Files, meta string) string {
	for line := range strings.Lines(readHead(files, meta, 512)) { // it is on the second line
		if guid, ok := strings.CutPrefix(line, "guid:"); ok {
			return strings.ToLower(strings.TrimSpace(guid))
		}
	}
	return ""
}

// isEncrypted reports whether a GUID is the Base64 text that Tuanjie writes into .meta files in place of
// 32 hex digits. Its scenes keep the digits, so the two cannot be matched.
func isEncrypted(guid string) bool {
	return len(guid) > 32 && strings.Trim(guid, "0123456789abcdef") != ""
}

// modelSettings is what a model's .meta file says.
type modelSettings struct {
	noColliders bool   // Generate Colliders is off
	top         topIDs // zero unless the file lists them, as it does for a model from before 2019
}

func readModelSettings(files Files, meta string) (settings modelSettings) {
	const topName, longest = "//RootNode", 16 << 20
	var listed [2]string // the class and the id on the line before
	for line := range strings.Lines(readHead(files, meta, longest)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch {
		case key == "addColliders":
			settings.noColliders = value == "0"
		case value == topName && key == "second": // internalIDToNameTable
			settings.top.set(listed[0], listed[1])
		case value == topName: // fileIDToRecycleName, where an id is its class and five more digits
			settings.top.set(key[:max(len(key)-5, 0)], key)
		}
		listed = [2]string{key, value}
	}
	return settings
}

func (t *topIDs) set(classNumber, id string) {
	number, _ := strconv.ParseInt(id, 10, 64)
	switch classNumber {
	case strconv.Itoa(int(unityfile.ClassGameObject)):
		t.gameObject = unityfile.FileID(number)
	case strconv.Itoa(int(unityfile.ClassTransform)):
		t.transform = unityfile.FileID(number)
	}
}
