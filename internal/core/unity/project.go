package unity

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/plain"
)

// project finds, reads and expands the prefabs of one import, each of them once.
type project struct {
	files   Files
	assets  string             // empty if there is no folder to search
	paths   map[string]string  // by GUID; nil until a prefab is first needed
	prefabs map[string]*prefab // by GUID
	reading []string           // the files being expanded, outermost first
	read    []string           // the files that were opened, in order
	parts   int                // made so far by expanding instances
}

// prefab is an expanded prefab file, or else why there is none.
type prefab struct {
	*hierarchy
	name    string
	trouble *trouble
}

// fatal is an error that stops the import wherever in the scene its cause is.
type fatal struct{ error }

func newProject(files Files, scene Input, assets string) (*project, error) {
	assets, err := assetsFolder(files, scene, assets)
	return &project{files: files, assets: assets, prefabs: map[string]*prefab{}}, err
}

func (p *project) openScene(in Input) (*scene, error) {
	p.read = append(p.read, in.Path)
	h, err := p.expandFile(in.Path, in.File, false)
	if err != nil {
		return nil, err
	}
	return newScene(in.Path, h), nil
}

func (p *project) expandPrefab(path string) (*hierarchy, error) {
	p.read = append(p.read, path)
	file, err := p.files.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", plain.Line(path), errors.Unwrap(err))
	}
	defer file.Close()
	return p.expandFile(path, file, true)
}

func (p *project) expandFile(path string, file fs.File, isPrefab bool) (*hierarchy, error) {
	p.reading = append(p.reading, path)
	defer func() { p.reading = p.reading[:len(p.reading)-1] }()
	text, err := readText(path, file)
	if err != nil {
		return nil, err
	}
	records, err := readRecords(path, text)
	if err != nil {
		return nil, err
	}
	return expand(p, records, isPrefab)
}

// open finds the instance's prefab.
func (p *project) open(in *instance) (*prefab, error) {
	if p.paths == nil {
		p.paths = findPrefabs(p.files, p.assets)
	}
	path := p.paths[in.guid]
	if found, ok := p.prefabs[in.guid]; ok && found != nil {
		return found, nil
	} else if ok {
		var names []string
		for _, file := range append(slices.Clone(p.reading[slices.Index(p.reading, path):]), path) {
			names = append(names, filepath.Base(file))
		}
		return nil, fatal{in.errorf("prefab cycle: %s", strings.Join(names, " contains "))}
	}
	p.prefabs[in.guid] = nil // being read
	base := filepath.Base(path)
	found := &prefab{name: strings.TrimSuffix(base, filepath.Ext(base))}
	switch {
	case path == "":
		found.name = "Missing Prefab"
		where := "under " + p.assets
		if p.assets == "" {
			where = "to be found from a pipe"
		}
		found.trouble = &trouble{kind: MissingPrefab, message: fmt.Sprintf(
			"its prefab (GUID %.32s) is not %s, so any colliders in it are left out: name the project's Assets folder with --assets", in.guid, where)}
	case isModel(path):
		found.trouble = &trouble{kind: ModelPrefab, message: base + " is a model, so any colliders that Unity generates for it are left out"}
	default:
		var err error
		found.hierarchy, err = p.expandPrefab(path)
		switch {
		case errors.As(err, new(fatal)):
			return nil, err
		case errors.Is(err, errBinary):
			found.trouble = &trouble{kind: BinaryPrefab, message: base + " is a binary prefab, so any colliders in it are left out: set Asset Serialization to Force Text"}
		case err != nil:
			found.trouble = &trouble{err: errors.New(err.Error())} // unwrapped, since it is not the scene that is missing
		case len(found.roots) != 1:
			found.trouble = &trouble{err: in.errorf("the prefab %s has %d top objects, not one: it is cut off or damaged", base, len(found.roots))}
		}
	}
	p.prefabs[in.guid] = found
	return found, nil
}

// spend counts parts before they are made, so that instances which multiply are refused cheaply.
func (p *project) spend(in *instance, parts int) error {
	if p.parts += parts; p.parts > limits.SceneParts {
		return fatal{in.errorf("prefab instances expand past the limit of %d objects and components (a level holds %d colliders at most)", limits.SceneParts, limits.Colliders)}
	}
	return nil
}
