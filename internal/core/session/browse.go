package session

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/core/store"
)

var (
	levelExtensions     = []string{".yaml", ".yml"}
	recordingExtensions = []string{".jsonl", ".json", ".log"}
	listedExtensions    = slices.Concat(levelExtensions, recordingExtensions, []string{".unity", ".scene", ".prefab"})
)

func hasExtension(name string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// Listing is a folder, with the folders in it and then the files that may be opened.
type Listing struct {
	Folder  string
	Drives  []string // such as "C:", on Windows
	Entries []store.Entry
	Problem error
}

// Browse lists the folder of the level that is open, or else that of the last file.
type Browse struct{}

func (Browse) run(s *Session) error {
	folder := s.settings.Folder
	if s.level.path != "" || !s.config.Store.IsFolder(folder) {
		folder = filepath.Dir(s.config.Store.Abs(cmp.Or(s.level.path, "level")))
	}
	s.list(folder)
	return nil
}

func (s *Session) list(folder string) {
	listing := &Listing{Folder: folder, Drives: s.config.Store.Drives()}
	if !isRoot(folder) {
		listing.Entries = []store.Entry{{Name: "..", Folder: true}}
	}
	var entries, files []store.Entry
	entries, listing.Problem = s.config.Store.List(folder)
	for _, entry := range entries {
		if entry.Folder {
			listing.Entries = append(listing.Entries, entry)
		} else if hasExtension(entry.Name, listedExtensions) {
			files = append(files, entry)
		}
	}
	listing.Entries = append(listing.Entries, files...)
	s.listing = listing
}

// Pick enters a folder, or opens a file or compares with it. Its path may be relative to the listing.
type Pick struct {
	Path    string
	Compare bool
}

func (c Pick) run(s *Session) error {
	path := strings.Trim(strings.TrimSpace(c.Path), `"`)
	if s.listing != nil {
		path = s.listing.locate(path)
	}
	switch {
	case s.config.Store.IsFolder(path), isRoot(path): // the listing says what is wrong with an empty drive
		s.list(filepath.Clean(path))
		return nil
	case c.Compare:
		return Compare{path}.run(s)
	}
	return Open{Name: path}.run(s)
}

// wideDrive matches a drive whose colon comes from a Chinese input method.
var wideDrive = regexp.MustCompile(`^([A-Za-z])：`)

// locate returns the absolute form of a typed path. To Windows "C:" is some working folder on that drive,
// but whoever types it means the root.
func (l *Listing) locate(path string) string {
	if len(l.Drives) > 0 {
		path = wideDrive.ReplaceAllString(path, "$1:")
	}
	const separator = string(filepath.Separator)
	switch volume := filepath.VolumeName(path); {
	case len(volume) == len("C:"):
		return filepath.Join(strings.ToUpper(volume)+separator, path[len(volume):])
	case filepath.IsAbs(path):
		return path
	case strings.HasPrefix(filepath.FromSlash(path), separator):
		return filepath.Join(filepath.VolumeName(l.Folder)+separator, path)
	}
	return filepath.Join(l.Folder, path)
}

func isRoot(path string) bool { return filepath.IsAbs(path) && filepath.Dir(path) == path }

// StopBrowsing ends the listing.
type StopBrowsing struct{}

func (StopBrowsing) run(s *Session) error {
	s.listing = nil
	return nil
}
