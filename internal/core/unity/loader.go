package unity

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
)

// loader finds, reads and expands the prefabs of one import, each of them once.
type loader struct {
	files   Files
	finder  *finder
	prefabs map[string]*prefab // by GUID
	reading []string           // the files being expanded, outermost first
	read    []string           // the files that were opened, in order
	parts   int                // made so far by expanding instances
}

// prefab is an expanded prefab file, or else why there is none.
type prefab struct {
	*hierarchy // nil if there is none
	name       string
	trouble    *trouble       // of one that has no hierarchy
	model      *modelSettings // nil unless it is a model
}

// fatal is an error that stops the import wherever in the scene its cause is.
type fatal struct{ *text.Message }

func newLoader(files Files, scene Input, assets string) (*loader, error) {
	finder, err := newFinder(files, scene, assets)
	return &loader{files: files, finder: finder, prefabs: map[string]*prefab{}}, err
}

func (l *loader) openScene(in Input) (*scene, error) {
	l.read = append(l.read, in.Path)
	h, err := l.expandFile(in.Path, in.File, false)
	if err != nil {
		return nil, err
	}
	return newScene(in.Path, h), nil
}

func (l *loader) expandPrefab(path string) (*hierarchy, error) {
	l.read = append(l.read, path)
	file, err := l.files.Open(path)
	if err != nil {
		return nil, text.Msg("cannot read {1}: {2}", text.Escape(path), errors.Unwrap(err))
	}
	defer file.Close()
	return l.expandFile(path, file, true)
}

func (l *loader) expandFile(path string, file fs.File, isPrefab bool) (*hierarchy, error) {
	l.reading = append(l.reading, path)
	defer func() { l.reading = l.reading[:len(l.reading)-1] }()
	content, err := readText(path, file)
	if err != nil {
		return nil, err
	}
	records, err := readRecords(path, content)
	if err != nil {
		return nil, err
	}
	return expand(l, records, isPrefab)
}

// open finds the instance's prefab.
func (l *loader) open(in *instance) (*prefab, error) {
	paths := l.finder.find(in.guid)
	if found, ok := l.prefabs[in.guid]; ok && found != nil {
		return found, nil
	} else if ok {
		var names []string
		path := paths[0]
		for _, file := range append(slices.Clone(l.reading[slices.Index(l.reading, path):]), path) {
			names = append(names, filepath.Base(file))
		}
		return nil, fatal{in.fault(text.Msg("prefab cycle: {1}", text.JoinWords(text.Phrase(" contains "), names)))}
	}
	l.prefabs[in.guid] = nil // being read
	found := &prefab{name: "Missing Prefab"}
	if len(paths) == 0 {
		found.trouble = &trouble{kind: MissingPrefab, message: l.finder.whyMissing(in.guid)}
	} else if err := l.load(found, in, paths[0]); err != nil {
		return nil, err
	}
	if len(paths) > 1 {
		found.noteSameGUID(paths)
	}
	l.prefabs[in.guid] = found
	return found, nil
}

// load fills in a prefab from its file. It returns only an error that is fatal.
func (l *loader) load(found *prefab, in *instance, path string) error {
	base := filepath.Base(path)
	found.name = strings.TrimSuffix(base, filepath.Ext(base))
	if isModel(path) {
		l.read = append(l.read, path+".meta")
		found.model = new(readModelSettings(l.files, path+".meta"))
		if !found.model.noColliders {
			found.trouble = &trouble{kind: ModelPrefab, message: text.Msg("{1} is a model, so any colliders that Unity generates for it are left out", base)}
		}
		return nil
	}
	h, err := l.expandPrefab(path)
	switch {
	case errors.As(err, new(fatal)):
		return err
	case errors.Is(err, errBinary):
		found.trouble = &trouble{kind: BinaryPrefab, message: text.Msg("{1} is a binary prefab, so any colliders in it are left out: set Asset Serialization to Force Text", base)}
	case err != nil:
		found.trouble = &trouble{err: text.Opaque(err)} // it is not the scene that is missing
	case len(h.roots) != 1:
		found.trouble = &trouble{err: in.fault(text.Msg("the prefab {1} has {2} top objects, not one: it is cut off or damaged", base, len(h.roots)))}
	default:
		found.hierarchy = h
	}
	return nil
}

// noteSameGUID tells of the files that have the prefab's GUID, of which the first was read.
func (p *prefab) noteSameGUID(paths []string) {
	const most = 5
	first := &p.trouble
	if p.hierarchy != nil {
		first = &p.objects[p.roots[0]].trouble
	}
	others := text.JoinWords(text.ListComma, paths[1:min(len(paths), most)])
	*first = &trouble{kind: SameGUID, message: text.Msg("its prefab was read from {1}, but the same GUID is in {2}, and Unity may use that: delete the copy, or its .meta file", paths[0], others), next: *first}
}

// spend counts parts before they are made, so that instances which multiply are refused cheaply.
func (l *loader) spend(in *instance, parts int) error {
	if l.parts += parts; l.parts > limits.SceneParts {
		return fatal{in.fault(text.Msg("prefab instances expand past the limit of {1} objects and components (a level holds {2} colliders at most)", limits.SceneParts, limits.Colliders))}
	}
	return nil
}
