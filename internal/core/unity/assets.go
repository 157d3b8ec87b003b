package unity

import (
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/base/text"
)

// assetsFolder returns where to look for prefabs. Packages often bring a folder named Assets of
// their own, so the one beside ProjectSettings wins, and failing that the outermost.
func assetsFolder(files Files, scene Input, given string) (string, error) {
	if given != "" {
		if !isFolder(files, given) {
			return "", text.UnityBadAssets.With(text.Verbatim(plain.Line(given)))
		}
		return given, nil
	}
	if scene.NoFolder {
		return "", nil
	}
	folder := filepath.Dir(scene.Path)
	for dir := files.Abs(folder); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if strings.EqualFold(filepath.Base(dir), "Assets") {
			folder = dir
			if isFolder(files, filepath.Join(dir, "..", "ProjectSettings")) {
				break
			}
		}
	}
	return folder, nil
}

func isFolder(files Files, path string) bool {
	info, err := files.Stat(path)
	return err == nil && info.IsDir()
}

var modelTypes = strings.Fields(".fbx .obj .dae .dxf .3ds .blend .max .ma .mb .c4d .skp .gltf .glb .vrm .spm .st")

func isModel(path string) bool {
	return slices.Contains(modelTypes, strings.ToLower(filepath.Ext(path)))
}

// findPrefabs maps GUIDs to the prefabs and models under a folder. Like Unity, it follows links
// and skips names that begin with a dot or end in a tilde. What cannot be read is not found.
func findPrefabs(files Files, assets string) map[string]string {
	paths, visited := map[string]string{}, map[string]bool{}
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
				if guid := readGUID(files, path); guid != "" && paths[guid] == "" {
					paths[guid] = asset
				}
			}
		}
	}
	if assets != "" {
		walk(assets)
	}
	return paths
}

func isFile(files Files, path string) bool {
	info, err := files.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func readGUID(files Files, meta string) string {
	if !isFile(files, meta) {
		return ""
	}
	file, err := files.Open(meta)
	if err != nil {
		return ""
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 512)) // the GUID is on the second line
	for line := range strings.Lines(string(head)) {
		if guid, ok := strings.CutPrefix(line, "guid:"); ok {
			return strings.ToLower(strings.TrimSpace(guid))
		}
	}
	return ""
}
