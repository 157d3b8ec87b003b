package unity

import (
	"encoding/json"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
)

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
