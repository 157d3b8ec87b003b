package store

import (
	"cmp"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

// Expand returns the paths that a pattern matches, in the order of their names, as a POSIX shell would
// and those of Windows do not. The wildcards are * and ?, in any part of the path. A pattern that is the
// name of a file, or that matches none, comes back as it is.
func (p Paths) Expand(pattern string) []string {
	if !hasWildcard(pattern) || p.Exists(pattern) {
		return []string{pattern}
	}
	volume := filepath.VolumeName(pattern)
	if paths := p.expandBelow(volume, pattern[len(volume):]); len(paths) > 0 {
		return paths
	}
	return []string{pattern}
}

// hasWildcard passes over the volume, which may begin with \\?\.
func hasWildcard(path string) bool {
	return strings.ContainsAny(path[len(filepath.VolumeName(path)):], "*?")
}

// expandBelow returns the matches of rest within folder. Both keep their spelling, and so their separators.
func (p Paths) expandBelow(folder, rest string) (paths []string) {
	const separators = "/" + string(filepath.Separator)
	wildcard := strings.IndexAny(rest, "*?")
	if wildcard < 0 {
		if p.Exists(folder + rest) {
			return []string{folder + rest}
		}
		return nil
	}
	start, end := strings.LastIndexAny(rest[:wildcard], separators)+1, len(rest)
	if length := strings.IndexAny(rest[wildcard:], separators); length >= 0 {
		end = wildcard + length
	}
	folder += rest[:start]
	matches := nameMatcher(rest[start:end])
	entries, _ := p.files.ReadDir(cmp.Or(folder, ".")) // as in a shell, what cannot be listed does not match
	for _, entry := range entries {
		if matches(entry.Name()) {
			paths = append(paths, p.expandBelow(folder+entry.Name(), rest[end:])...)
		}
	}
	return paths
}

// nameMatcher takes brackets as they are, since Windows has them in names and never in patterns.
// A wildcard does not match the dot that begins a hidden name.
func nameMatcher(pattern string) func(name string) bool {
	escaped := strings.NewReplacer(`\`, `\\`, `[`, `\[`).Replace(foldCase(pattern))
	return func(name string) bool {
		matches, _ := path.Match(escaped, foldCase(name))
		return matches && (name[0] != '.' || pattern[0] == '.')
	}
}

func foldCase(name string) string {
	if runtime.GOOS == "windows" {
		return strings.ToLower(name)
	}
	return name
}
