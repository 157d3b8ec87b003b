package session

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/levels"
)

// firstLevel is what a window shows when it is given nothing that it can open.
const firstLevel = "tour"

// Open opens a level, a scene, a replay, a game log or a built-in level, and asks first if that
// would lose edits. A recording is walked on level if that is given, and a log else on the level
// that is open. If it fails, what is open stays.
func (s Files) Open(name, level string) error {
	s.questions, s.listing = nil, nil
	name = cmp.Or(name, firstLevel)
	err := s.open(name, level)
	if err == nil || !s.config.Interactive {
		return err
	}
	if s.level.placeholder {
		if err := s.open(firstLevel, ""); err != nil {
			return err // the overrides are at fault
		}
	}
	if hasExtension(name, levelExtensions) && !s.config.Store.Exists(name) {
		s.offerToCreate(name)
		return nil
	}
	if s.logs.unwritten(name) {
		s.logs.awaitGame(name, level)
		return nil
	}
	s.await(name, level)
	return err
}

func (s Files) open(name, levelName string) error {
	src, err := s.config.Store.Open(name, s.config.Options)
	if err != nil {
		return err
	}
	defer src.Close()
	var level *store.Source
	if levelName != "" {
		if src.Recording == nil {
			return text.Msg("{1} is a level already: --level is for a game log or a replay", name)
		}
		if level, err = s.config.Store.OpenLevel(levelName, s.config.Options); err != nil {
			return err
		}
	}
	return s.show(src, level, nil)
}

// OpenLevel opens a level that has no file.
func (s Files) OpenLevel(level *levels.Level) error {
	return s.show(&store.Source{Plain: level}, nil, nil)
}

// Drop opens one file, or a level with a recording of it. Of two recordings it compares the first with the
// second, and of more the odd one with the majority. They are played on levelName, if that is given.
func (s Files) Drop(paths []string, levelName string) (err error) {
	s.questions, s.listing, s.logs.peers = nil, nil, nil
	if len(paths) == 1 {
		return s.Open(paths[0], levelName)
	}
	var level *store.Source
	if levelName != "" {
		if level, err = s.config.Store.OpenLevel(levelName, s.config.Options); err != nil {
			return err
		}
	}
	var recordings []*store.Source
	for _, path := range paths {
		src, err := s.config.Store.Open(path, s.config.Options)
		if err != nil {
			return err
		}
		defer src.Close()
		switch {
		case src.Recording != nil:
			recordings = append(recordings, src)
		case level != nil:
			return text.Msg("{1} is a second level. Give one level, and any recordings of it.", path)
		default:
			level, levelName = src, path
		}
	}
	switch len(recordings) {
	case 0:
		return nil
	case 1:
		return s.show(recordings[0], level, nil)
	case 2:
		if level == nil && recordings[0].Kind == store.Log && recordings[1].Kind != store.Log { // the one with the level leads
			slices.Reverse(recordings)
		}
		return s.show(recordings[0], level, recordings[1].Recording)
	}
	s.logs.peers = &peers{level: levelName}
	for _, src := range recordings {
		s.logs.peers.paths = append(s.logs.peers.paths, src.Path)
	}
	return nil
}

// show reads src, and puts it on show once no edits stand in the way. Level, if not nil, is where its
// ticks are walked, and against a second recording to compare it with.
func (s Files) show(src, level *store.Source, against *store.Recording) (err error) {
	ownLevel := level == nil && src.Kind != store.Log
	if ownLevel {
		level = s.withSpawn(src)
	} else if level == nil && s.level.placeholder && src.Recording.Reader.Header().Scale != 0 { // its own solver needs no level
		level = &store.Source{Plain: levels.New()}
	}
	next, stage := s.level, s.timeline.Stage()
	if level != nil {
		if level.Project.Err != nil && level.Recording == nil && !s.config.Interactive { // a window shows it in the table of heroes
			return level.Project.Err
		}
		next = s.newLevel(level.Path, level)
		stage = next.restage()
	} else if next.placeholder {
		return text.Msg("{1} is a game log, which holds no level: name one with --level", src.Path)
	}
	var own, other *Log
	if src.Recording != nil {
		own, err = s.logs.read(src.Recording)
	}
	if against != nil && err == nil {
		other, err = s.logs.read(against)
	}
	if err != nil {
		return err
	}
	showLogs := func() error {
		if own != nil {
			own.ownLevel = ownLevel
			s.logs.show(own)
		}
		if other != nil {
			s.logs.compareWith(other)
		}
		return nil
	}
	if level == nil { // a log on the level that is open loses nothing
		s.notify(Notice{Kind: Opened})
		return showLogs()
	}
	return s.showLevel(level, next, stage, showLogs)
}

// withSpawn gives the level of a match the spawn point that the check command would, since its header may have none.
func (s Files) withSpawn(src *store.Source) *store.Source {
	if src.Recording != nil && src.Recording.Reader.IsMatch() && s.logs.follows(src.Path) {
		if level, err := s.config.Store.OpenLevel(src.Path, s.config.Options); err == nil {
			return level
		}
	}
	return src
}

// showLevel puts a level on show once no edits stand in the way, and then calls then.
func (s Files) showLevel(src *store.Source, next *openLevel, stage *timeline.Stage, then func() error) error {
	saves := s.level.saves
	return s.leave(func() error {
		if src.Scene != nil {
			s.notify(Notice{Kind: Imported, Source: src})
		}
		savedSince := s.level.saves != saves
		s.replaceLevel(next, stage)
		if savedSince && len(next.watched) > 0 { // perhaps to the very file that was read before the question
			next.changes++
		}
		return then()
	})
}

func (s Files) offerToCreate(path string) {
	s.ask("Start a new level?", text.Msg("{1} does not exist. It is written when you save.", s.fullPath(path)),
		Choice{Label: "Cancel"}, choice("Start it", func() error { return s.NewLevel(path) }))
}

// NewLevel starts an empty level, and asks first if that would lose edits. With a path it is saved there.
func (s Files) NewLevel(path string) error {
	return s.leave(func() error {
		level := levels.New()
		if path != "" {
			level.Name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		}
		next := s.newLevel(path, &store.Source{Kind: store.LevelFile, Path: path, Plain: level})
		s.replaceLevel(next, next.restage())
		s.notify(Notice{Kind: Created})
		return nil
	})
}

// Quit ends the session, and asks first if that would lose edits.
func (s Files) Quit() error {
	s.questions, s.listing = nil, nil
	return s.leave(func() error {
		s.discardDraft()
		s.ended = true
		return nil
	})
}

// leave calls then, after asking about unsaved edits.
func (s Files) leave(then func() error) error {
	if !s.Unsaved() {
		return then()
	}
	s.ask("Unsaved edits", text.Msg("“{1}” has edits that are not saved.", levelName(cmp.Or(s.Level().Name, s.level.path))),
		choice("Discard them", then), Choice{Label: "Cancel"}, choice("Save", func() error { return s.save(then) }))
	return nil
}

// levelName returns a level's name, or what stands in for an empty one.
func levelName(name string) text.Arg {
	if name == "" {
		return text.Phrase("Untitled level")
	}
	return text.Verbatim(name)
}

func (s *Session) fullPath(path string) text.Arg { return text.Verbatim(s.config.Store.Abs(path)) }

var (
	levelExtensions     = []string{".yaml", ".yml"}
	recordingExtensions = []string{".jsonl", ".json", ".log", ".gz"}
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
func (s Files) Browse() {
	folder := s.settings.Folder
	if s.level.path != "" || !s.config.Store.IsFolder(folder) {
		folder = filepath.Dir(s.config.Store.Abs(cmp.Or(s.level.path, "level")))
	}
	s.list(folder)
}

func (s Files) list(folder string) {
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
func (s Files) Pick(path string, compare bool) error {
	path = strings.Trim(strings.TrimSpace(path), `"`)
	if s.listing != nil {
		path = s.listing.locate(path)
	}
	switch {
	case s.config.Store.IsFolder(path), isRoot(path): // the listing says what is wrong with an empty drive
		s.list(filepath.Clean(path))
		return nil
	case compare:
		return s.Player.Compare(path)
	}
	return s.Open(path, "")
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
func (s Files) StopBrowsing() { s.listing = nil }
