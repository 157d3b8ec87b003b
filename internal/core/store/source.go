package store

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// Options are what the command line says about reading a level. The zero value changes nothing.
type Options struct {
	Overrides Overrides
	Unity     unity.Options
	Project   *Project // nil for the nearest one
}

func (o Options) forImport() unity.Options {
	o.Unity.Spawn = o.Overrides.Start
	return o.Unity
}

// Source is an opened level, and where it came from.
type Source struct {
	Kind  Kind
	Path  string        // as given; for a built-in level, its name
	Level *levels.Level // with the overrides; nil for a Log
	Plain *levels.Level // without them
	Text  []byte        // the YAML of a level file or a built-in level
	Scene *unity.Result // only for a Scene
	// Origin is a Scene as it is now, or what a level file records of the scene that it was taken from.
	// Its paths are absolute. It is nil if there is none, or if OriginError says that it is damaged.
	Origin      *unity.Origin
	OriginError error
	Recording   *Recording // only for a Replay or a Log from Open; it is at its first tick
	Watch       []string   // the regular files that the level was read from
	// Project is the level's project file. If that cannot be used, the level was read without it.
	Project Project
	Options Options // with what the project file gave
}

// Doubts returns those about the scene that the level is or came from, unless they are allowed.
func (s *Source) Doubts(allow []check.Kind) (doubts []check.Doubt) {
	if slices.Contains(allow, check.Import) {
		return nil
	}
	if s.Origin == nil && s.OriginError != nil { // it may have held some
		return []check.Doubt{{Reason: check.Imported, Detail: text.Phrase("The level's origin cannot be read, so its scene's doubts are not known. Import it again, or use --allow import.")}}
	}
	coverage := s.Origin.Coverage()
	for _, d := range coverage.Doubts {
		doubts = append(doubts, check.Doubt{Reason: check.Imported, Detail: coverage.Full(d)})
	}
	return doubts
}

// Trust says how far the level's spawn point can be relied on. One that was moved since the import is the user's.
func (s *Source) Trust() check.Trust {
	switch o, spawn := s.Origin, s.Level.Player.Position; {
	case o == nil || s.Options.Overrides.Start != nil || o.Options.Spawn != nil && *o.Options.Spawn == spawn:
	case o.Guess != nil && *o.Guess == spawn:
		return check.Guessed
	case o.Placed(spawn):
		return check.Placed
	}
	return check.Given
}

// Close closes the recording, if there is one.
func (s *Source) Close() error {
	if s == nil || s.Recording == nil {
		return nil
	}
	return s.Recording.Close()
}

// Open reads a file, or else the built-in level or match of that name. A replay or a log stays open until Close.
// If there is neither, the error is [fs.ErrNotExist]. The project file gives the options that o leaves out, but
// a recording starts where it says.
func (s *Store) Open(name string, o Options) (*Source, error) { return s.openSource(name, o, false) }

func (s *Store) openSource(name string, given Options, asLevel bool) (*Source, error) {
	project := s.ProjectOf(name, given.Project)
	o := s.withEntry(given, project)
	src, err := s.readSource(name, o.forImport())
	switch {
	case err == nil || src == nil || src.Kind != Scene:
	case project.Err != nil: // it may hold the flags that the scene needs
		err = errors.Join(project.Err, err)
	case o.Unity != given.Unity:
		err = text.Msg("{1}\n{2}", err, text.Msg("the import's flags are in {1}", text.Escape(project.Path)))
	}
	if err != nil {
		return nil, err
	}
	if src.Recording != nil && !asLevel {
		o = given
	} else if src.Kind == Replay && src.Recording.Reader.IsMatch() && src.Plain.Player.Position.IsZero() {
		src.Plain.Player.Position = firstMover(src.Recording.Reader)
	}
	src.Project, src.Options = project, o
	if src.Level, err = o.Overrides.level(src.Plain); err != nil {
		src.Close()
		return nil, err
	}
	if src.Recording != nil {
		src.Recording.Level = src.Level
	}
	s.findOrigin(src)
	return src, nil
}

// firstMover returns where a match's first move begins, or else the origin. A recorder's header has no spawn point,
// and the origin may be in a wall or in another room. The first unit to spawn may be a tower.
func firstMover(lines *replay.Reader) fixmath.Vec {
	game := replay.NewMatch(lines.Level())
	for line := new(replay.Event); lines.NextEvent(line) == nil; {
		if played, err := game.Play(line); err == nil && line.Kind == replay.KindMove {
			if start := played.Given().Position; limits.Within(start, limits.Coordinate) {
				return start
			}
		}
	}
	return fixmath.Vec{}
}

// OpenLevel is [Store.Open] for a caller that needs only a level. It refuses a game log, and leaves
// nothing open. A match's level with no spawn point gets the place of its first move.
func (s *Store) OpenLevel(name string, o Options) (*Source, error) {
	src, err := s.openSource(name, o, true)
	if err != nil {
		return nil, err
	}
	src.Close()
	src.Recording = nil
	if src.Kind == Log {
		return nil, text.Msg("{1} is a game log, which holds no level", name)
	}
	return src, nil
}

func (s *Store) readSource(path string, o unity.Options) (src *Source, err error) {
	if data, ok := s.builtin(path); ok {
		src = &Source{Kind: Builtin, Path: strings.ToLower(path), Text: data}
		src.Plain, err = levels.Parse(src.Path, data)
		return src, err
	}
	f, err := s.open(path)
	if err != nil {
		return nil, suggestBuiltin(path, err)
	}
	src = &Source{Kind: f.kind, Path: path, Watch: []string{path}}
	switch f.kind {
	case Scene:
		err = src.readScene(s.files, f, o)
	case Replay:
		err = src.readHeader(f)
	default:
		err = src.readLevel(f)
	}
	if src.Recording == nil {
		f.Close()
	}
	src.Watch = slices.DeleteFunc(src.Watch, func(path string) bool { return !s.IsFile(path) })
	return src, err
}

func (s *Source) readScene(files unity.Files, f *file, o unity.Options) (err error) {
	s.Scene, err = unity.Import(files, unity.Input{Path: s.Path, File: f, NoFolder: IsDescriptor(s.Path)}, o)
	if err == nil {
		s.Plain, s.Watch = s.Scene.Level, slices.Clone(s.Scene.Files)
	}
	return err
}

func (s *Source) readHeader(f *file) error {
	recording, err := newRecording(s.Path, f)
	if err != nil {
		return err
	}
	s.Plain = recording.Reader.Level()
	if s.Plain == nil {
		s.Kind = Log
	}
	s.Recording = recording
	return nil
}

func (s *Source) readLevel(f *file) (err error) {
	if s.Text, err = textfile.ReadFile(f, limits.LevelBytes); err == nil {
		s.Plain, err = levels.Parse(s.Path, s.Text)
	}
	return err
}

// Overrides is what --spawn, --speed, --radius, --dt and --solver gave.
type Overrides replay.Change

// Apply returns a level's player with the overrides, or an error if no level may have that player.
func (o Overrides) Apply(player physics.Body) (physics.Body, error) {
	if o.Start != nil && !limits.Within(*o.Start, limits.Coordinate) {
		return player, text.Msg("--spawn {1} is past the limit of ±{2}", *o.Start, limits.Coordinate)
	}
	changed := replay.Change(o).Apply(player)
	if err := limits.CheckBody(changed); err != nil {
		return player, text.Msg("with the flags given, {1}", err)
	}
	return changed, nil
}

// level returns plain with the overrides. The two share their colliders.
func (o Overrides) level(plain *levels.Level) (level *levels.Level, err error) {
	if plain == nil {
		return nil, nil
	}
	level = new(*plain)
	level.Player, err = o.Apply(plain.Player)
	return level, err
}

// findOrigin fills in a source's Origin.
func (s *Store) findOrigin(src *Source) {
	switch src.Kind {
	case LevelFile:
		src.Origin, src.OriginError = document.ReadOrigin(src.Path, src.Text, s.folderOf(src.Path))
	case Scene:
		src.Origin = s.originOf(src.Scene)
	}
}

func (p Paths) originOf(scene *unity.Result) *unity.Origin {
	o := scene.Origin()
	for _, path := range []*string{&o.Scene, &o.Options.Assets} {
		if *path == "" || IsDescriptor(*path) {
			*path = ""
		} else {
			*path = strings.ToValidUTF8(p.Abs(*path), "\uFFFD") // a level file can hold no other
		}
	}
	o.Options.Root = strings.ToValidUTF8(o.Options.Root, "\uFFFD")
	return o
}

// folderOf returns the folder at which the paths in a level file start. For a stream it is the working folder.
func (p Paths) folderOf(path string) string {
	if IsDescriptor(path) || path == "/dev/stdout" {
		return p.Abs(".")
	}
	return p.Abs(filepath.Dir(path))
}
