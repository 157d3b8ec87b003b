package scenegraph

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
)

// Files is where an import looks for prefabs. Links are followed.
type Files interface {
	Open(path string) (fs.File, error)
	Stat(path string) (fs.FileInfo, error)
	ReadDir(path string) ([]fs.DirEntry, error)
	Abs(path string) string
	// RealPath returns the absolute path without links.
	RealPath(path string) (string, error)
}

// Input is a scene or prefab that is open for reading. It may be a pipe.
type Input struct {
	Path     string
	File     fs.File
	NoFolder bool // the path is one like /dev/stdin, near which no prefabs lie
}

// TextInput returns a scene that has been read already as an input.
func TextInput(path, content string, noFolder bool) Input {
	return Input{Path: path, File: textFile{strings.NewReader(content)}, NoFolder: noFolder}
}

type textFile struct{ *strings.Reader }

func (textFile) Stat() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

func (textFile) Close() error { return nil }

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
	*Hierarchy // nil if there is none
	name       string
	problem    *Problem       // of one that has no hierarchy
	model      *modelSettings // nil unless it is a model
}

// fatal is an error that stops the import wherever in the scene its cause is.
type fatal struct{ *text.Message }

// Load reads a scene or prefab, and from files the prefabs that it uses. Assets is the folder in which
// to look for them, or "" for the project that holds the scene.
func Load(files Files, in Input, assets string) (*Scene, error) {
	finder, err := newFinder(files, in, assets)
	if err != nil {
		return nil, err
	}
	l := &loader{files: files, finder: finder, prefabs: map[string]*prefab{}, read: []string{in.Path}}
	h, err := l.expandFile(in.Path, in.File, false)
	if err != nil {
		return nil, err
	}
	s := newScene(in.Path, h)
	s.Files, s.NoFolder = l.read, in.NoFolder
	return s, nil
}

func (l *loader) expandPrefab(path string) (*Hierarchy, error) {
	l.read = append(l.read, path)
	file, err := l.files.Open(path)
	if err != nil {
		return nil, text.Msg("cannot read {1}: {2}", text.Escape(path), errors.Unwrap(err))
	}
	defer file.Close()
	return l.expandFile(path, file, true)
}

func (l *loader) expandFile(path string, file fs.File, isPrefab bool) (*Hierarchy, error) {
	l.reading = append(l.reading, path)
	defer func() { l.reading = l.reading[:len(l.reading)-1] }()
	content, err := unityfile.ReadText(path, file)
	if err != nil {
		return nil, err
	}
	records, err := unityfile.Parse(path, content)
	if err != nil {
		return nil, err
	}
	return expand(l, records, isPrefab)
}

// open finds the instance's prefab.
func (l *loader) open(in *instance) (*prefab, error) {
	paths := l.finder.find(in.GUID)
	if found, ok := l.prefabs[in.GUID]; ok && found != nil {
		return found, nil
	} else if ok {
		var names []string
		path := paths[0]
		for _, file := range append(slices.Clone(l.reading[slices.Index(l.reading, path):]), path) {
			names = append(names, filepath.Base(file))
		}
		return nil, fatal{in.ErrorAt(text.Msg("prefab cycle: {1}", text.JoinWords(text.Phrase(" contains "), names)))}
	}
	l.prefabs[in.GUID] = nil // being read
	found := &prefab{name: "Missing Prefab"}
	if len(paths) == 0 {
		found.problem = &Problem{Kind: MissingPrefab, Message: l.finder.whyMissing(in.GUID)}
	} else if err := l.load(found, in, paths[0]); err != nil {
		return nil, err
	}
	if len(paths) > 1 {
		found.noteSameGUID(paths)
	}
	l.prefabs[in.GUID] = found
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
			found.problem = &Problem{Kind: ModelPrefab, Message: text.Msg("{1} is a model, so any colliders that Unity generates for it are left out", base)}
		}
		return nil
	}
	h, err := l.expandPrefab(path)
	switch {
	case errors.As(err, new(fatal)):
		return err
	case errors.Is(err, unityfile.ErrBinary):
		found.problem = &Problem{Kind: BinaryPrefab, Message: text.Msg("{1} is a binary prefab, so any colliders in it are left out: set Asset Serialization to Force Text", base)}
	case err != nil:
		found.problem = &Problem{Err: text.Opaque(err)} // it is not the scene that is missing
	case len(h.roots) != 1:
		found.problem = &Problem{Err: in.ErrorAt(text.Msg("the prefab {1} has {2} top objects, not one: it is cut off or damaged", base, len(h.roots)))}
	default:
		found.Hierarchy = h
	}
	return nil
}

// noteSameGUID tells of the files that have the prefab's GUID, of which the first was read.
func (p *prefab) noteSameGUID(paths []string) {
	const most = 5
	first := &p.problem
	if p.Hierarchy != nil {
		first = &p.Objects[p.roots[0]].Problem
	}
	others := text.JoinWords(text.ListComma, paths[1:min(len(paths), most)])
	*first = &Problem{Kind: SameGUID, Message: text.Msg("its prefab was read from {1}, but the same GUID is in {2}, and Unity may use that: delete the copy, or its .meta file", paths[0], others), Next: *first}
}

// countParts counts parts before they are made, so that instances which multiply are refused cheaply.
func (l *loader) countParts(in *instance, parts int) error {
	if l.parts += parts; l.parts > limits.SceneParts {
		return fatal{in.ErrorAt(text.Msg("prefab instances expand past the limit of {1} objects and components (a level holds {2} colliders at most)", limits.SceneParts, limits.Colliders))}
	}
	return nil
}

// topIDs are the ids of the top object of a prefab or a model.
type topIDs struct{ gameObject, transform unityfile.FileID }

// modelTops are the ids that Unity gives to the top object of any model: today's, and those of early 2019.
var modelTops = []topIDs{{919132149155446097, -8679921383154817045}, {-927199367670048503, -4216859302048453862}}

// oldSpacing is how far above its GameObject a Transform is numbered in a model from before 2019.
const oldSpacing unityfile.FileID = 300000

// placeholder makes a prefab of one object in place of a model, or of a prefab that cannot be read. An
// instance overrides the position and rotation of its top object, and usually its name, so it can still
// be named in a warning, be switched off, or be the player. A model's top object is also placed by them.
func placeholder(in *instance) *prefab {
	top, isModel, certain := findTop(in)
	o := Object{Transform: Identity, Parent: None, Name: in.prefab.name, Problem: in.prefab.problem, IsModel: isModel, Unplaced: !isModel || !certain,
		GameObjectAt: Address{ID: top.gameObject}, TransformAt: Address{ID: top.transform}}
	if !o.Unplaced {
		o.Assumed = wholeTransform
	}
	h := &Hierarchy{Objects: []Object{o}, roots: []Index{0}, parts: map[unityfile.FileID]part{}}
	for _, ids := range append(slices.Clone(modelTops), top) {
		h.parts[ids.gameObject], h.parts[ids.transform] = objectPart(0), objectPart(0)
	}
	delete(h.parts, 0)
	return &prefab{Hierarchy: h}
}

// findTop also tells a model by its ids, where its file was not found.
func findTop(in *instance) (top topIDs, isModel, certain bool) {
	for _, ids := range modelTops {
		if slices.ContainsFunc(in.Overrides, func(o unityfile.Override) bool { return o.Target == ids.gameObject || o.Target == ids.transform }) {
			return ids, true, true
		}
	}
	model := in.prefab.model
	if model != nil && model.top.gameObject != 0 && model.top.transform != 0 {
		return model.top, true, true
	}
	top, certain = guessTop(in.Overrides)
	if model != nil && top == (topIDs{}) {
		top = modelTops[0]
	}
	return top, model != nil, certain
}

// guessTop takes the Transform with the most overrides of its place, since a child's has only what was
// changed. It is not certain if two have as many.
func guessTop(overrides []unityfile.Override) (top topIDs, certain bool) {
	votes, certain := map[unityfile.FileID]int{}, true
	vote := func(id unityfile.FileID) {
		votes[id]++
		if id == top.transform || votes[id] > votes[top.transform] {
			top.transform, certain = id, true
		} else if votes[id] == votes[top.transform] {
			certain = false
		}
	}
	isOld := func(transform unityfile.FileID) bool {
		return transform/100000 == unityfile.FileID(unityfile.ClassTransform)
	}
	var named []unityfile.FileID
	for _, o := range overrides {
		switch key, _, _ := strings.Cut(o.Value.Key, "."); key {
		case "m_RootOrder", "m_LocalPosition", "m_LocalRotation":
			vote(o.Target)
		case "m_Name":
			named = append(named, o.Target)
			if isOld(o.Target + oldSpacing) {
				vote(o.Target + oldSpacing)
			}
		}
	}
	if isOld(top.transform) {
		top.gameObject = top.transform - oldSpacing
	} else if len(named) == 1 {
		top.gameObject = named[0]
	}
	return top, certain
}
