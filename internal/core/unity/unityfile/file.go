package unityfile

import (
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
)

// Class is Unity's number for a type of object.
type Class int32

const (
	ClassGameObject    Class = 1
	ClassTransform     Class = 4
	ClassMesh          Class = 64
	ClassBox           Class = 65
	ClassScript        Class = 114
	ClassSphere        Class = 135
	ClassCapsule       Class = 136
	ClassCharacter     Class = 143
	ClassWheel         Class = 146
	ClassRectTransform Class = 224
	ClassInstance      Class = 1001
	ClassSceneRoots    Class = 1660057539

	// ClassScriptCollider is no class of Unity's, but a script that looks like a collider.
	ClassScriptCollider = -ClassScript
)

// IsMesh reports whether it is a MeshRenderer, a MeshFilter, a SkinnedMeshRenderer or a SpriteRenderer.
func (c Class) IsMesh() bool { return c == 23 || c == 33 || c == 137 || c == 212 }

// ColliderNames holds every class of collider, also those that only ever get a warning.
var ColliderNames = map[Class]string{
	ClassBox: "BoxCollider", ClassSphere: "SphereCollider", ClassCapsule: "CapsuleCollider", ClassMesh: "MeshCollider",
	ClassCharacter: "CharacterController", ClassWheel: "WheelCollider", 154: "TerrainCollider",
	58: "CircleCollider2D", 60: "PolygonCollider2D", 61: "BoxCollider2D", 66: "CompositeCollider2D",
	68: "EdgeCollider2D", 70: "CapsuleCollider2D", 19719996: "TilemapCollider2D",
	ClassScriptCollider: "MonoBehaviour",
}

// ErrBinary says that a file was not saved as text.
var ErrBinary = text.Msg("this is a binary file: in Unity, set Edit > Project Settings > Editor > Asset Serialization to Force Text, and save it again")

// ReadText returns the text of a scene or prefab. A file whose size is over the limit is refused unread.
func ReadText(path string, file fs.File) (content string, err error) {
	name := text.Escape(path)
	var size int64
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		size = info.Size()
	}
	var buffer strings.Builder
	if size <= limits.SceneBytes {
		buffer.Grow(int(size))
		if size, err = io.Copy(&buffer, io.LimitReader(file, limits.SceneBytes+1)); err != nil {
			return "", text.Msg("cannot read {1}: {2}", name, err)
		}
	}
	if size > limits.SceneBytes {
		return "", text.Named(name, text.Msg("the file is over the limit of {1} MB for a scene or prefab", limits.SceneBytes>>20))
	}
	content = buffer.String()
	if strings.HasPrefix(content, "\xff\xfe") || strings.HasPrefix(content, "\xfe\xff") {
		if content, err = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().String(content); err != nil {
			return "", text.Msg("cannot read {1} as UTF-16: {2}", name, err)
		}
	}
	content = strings.TrimPrefix(content, "\uFEFF")
	if !strings.Contains(content, "\n") {
		content = strings.ReplaceAll(content, "\r", "\n")
	}
	start := Place{&path, 1}
	switch zero := strings.IndexByte(content, 0); {
	case zero >= 0 && strings.HasPrefix(content, "%YAML"):
		start.Line += int32(strings.Count(content[:zero], "\n"))
		return "", start.ErrorAt(text.Phrase("there is a zero byte here: the file is cut off or damaged"))
	case zero >= 0:
		return "", text.AtLine(name, 1, ErrBinary)
	case strings.HasPrefix(content, "version https://git-lfs"):
		return "", start.ErrorAt(text.Phrase("this is a Git LFS pointer, not the file itself: run git lfs pull"))
	case strings.TrimSpace(content) == "":
		return "", start.ErrorAt(text.Phrase("the file is empty"))
	}
	return content, nil
}

// document is one object of a file: a header "--- !u!CLASS &ID [stripped]" and a body.
type document struct {
	Place
	Class Class
	ID    FileID
	// Stripped marks a document that only refers to an object inside a prefab instance.
	Stripped bool
	Body     Field // its key is the class's name
}

// splitDocuments calls visit for each document, and returns the file's last line.
func splitDocuments(path *string, source string, visit func(document) error) (last Place, err error) {
	if err := findConflict(path, source); err != nil {
		return last, err
	}
	var header Field
	finish := func(rest string) error {
		if header.Line == 0 {
			return nil
		}
		doc, err := parseHeader(header.before(rest))
		if err != nil {
			return err
		}
		return visit(doc)
	}
	last = Place{file: path}
	for rest := source; rest != ""; {
		last.Line++
		if strings.HasPrefix(rest, "--- ") {
			if err := finish(rest); err != nil {
				return last, err
			}
			header = Field{Place: last, Text: rest}
		}
		_, rest = CutLine(rest)
	}
	if header.Line == 0 && !strings.HasPrefix(source, "%YAML") {
		return last, Place{path, 1}.ErrorAt(text.Phrase(`this is not a Unity scene or prefab: no line begins with "--- !u!"`))
	}
	if header.Line == 0 || endsMidLine(source) {
		return last, last.ErrorAt(text.Phrase("the file is cut off here"))
	}
	return last, finish("")
}

// endsMidLine tells a cut from a final line end that an editor has merely removed.
func endsMidLine(text string) bool {
	line := text[strings.LastIndexByte(text, '\n')+1:]
	_, value, _ := strings.Cut(line, ":")
	return line != "" && line != "\x1a" && !strings.HasSuffix(line, "}") &&
		(value == "" || strings.Count(line, "{") > strings.Count(line, "}") || strings.HasSuffix(line, "["))
}

func findConflict(path *string, source string) error {
	line := int32(0)
	for content := range strings.Lines(source) {
		line++
		if len(content) >= 7 && content[0] != ' ' {
			switch content[:7] {
			case "<<<<<<<", "=======", ">>>>>>>", "|||||||", ">>>> OR":
				return Place{path, line}.ErrorAt(text.Phrase("unresolved merge conflict: resolve it in version control first"))
			}
		}
	}
	return nil
}

func parseHeader(f Field) (document, error) {
	line, _ := CutLine(f.Text)
	words := strings.Fields(line[:min(len(line), 100)])
	if len(words) < 3 || !strings.HasPrefix(words[1], "!u!") || !strings.HasPrefix(words[2], "&") {
		return document{}, f.ErrorAt(text.Msg(`{1} should read "--- !u!CLASS &ID": the file is cut off or damaged`, text.QuoteUpTo(line, 60)))
	}
	number, classErr := strconv.ParseInt(words[1][len("!u!"):], 10, 32)
	id, idErr := strconv.ParseInt(words[2][len("&"):], 10, 64)
	if classErr != nil || idErr != nil || id == 0 {
		return document{}, f.ErrorAt(text.Msg("{1} has no valid class and id: the file is damaged", text.QuoteUpTo(line, 60)))
	}
	doc := document{Place: f.Place, Class: Class(number), ID: FileID(id), Stripped: len(words) > 3 && words[3] == "stripped"}
	for doc.Body = range f.Entries() {
		return doc, nil
	}
	return doc, f.ErrorAt(text.Phrase("this object has no content: the file is cut off or damaged"))
}

// File is what one file says, before its references are followed.
type File struct {
	end        Place // the last line
	ByID       map[FileID]*Record
	Records    []*Record // in the file's order
	SceneRoots []Reference
}

// Record is the little that is kept of a document: its references, and its body for later.
type Record struct {
	document
	Owner    FileID // a component's GameObject
	Instance FileID // the prefab instance that it belongs to
	Source   FileID // what it is in that prefab
	Father   Reference
	List     []Reference // a GameObject's components, or a Transform's children
}

// IsTransform reports whether it is a Transform or a RectTransform.
func (r *Record) IsTransform() bool {
	return r.Class == ClassTransform || r.Class == ClassRectTransform
}

// required lists fields that Unity always writes. A document without one has lost its end.
var required = map[Class][]string{
	ClassGameObject:    {"m_Name", "m_IsActive"},
	ClassTransform:     {"m_GameObject", "m_LocalRotation", "m_LocalPosition", "m_LocalScale", "m_Father"},
	ClassRectTransform: {"m_GameObject", "m_Father"},
	ClassBox:           {"m_GameObject", "m_Size", "m_Center"},
	ClassSphere:        {"m_GameObject", "m_Radius", "m_Center"},
	ClassCapsule:       {"m_GameObject", "m_Radius", "m_Center"},
}

// Parse splits a text into records, and checks that the file is whole.
func Parse(path, text string) (*File, error) {
	file := &File{ByID: map[FileID]*Record{}}
	var err error
	if file.end, err = splitDocuments(&path, text, file.addRecord); err != nil {
		return nil, err
	}
	return file, file.checkReferences()
}

func (file *File) addRecord(doc document) error {
	if first := file.ByID[doc.ID]; first != nil {
		return doc.ErrorAt(text.Msg("the id {1} is already used on line {2}: the file is damaged, perhaps by a merge", doc.ID, first.Line))
	}
	if len(file.Records) == limits.SceneDocuments {
		return doc.ErrorAt(text.Msg("the file is over the limit of {1} objects and components", limits.SceneDocuments))
	}
	r := &Record{document: doc}
	file.ByID[doc.ID], file.Records = r, append(file.Records, r)

	var d Decoder
	wanted, seen := required[doc.Class], 0
	for f := range doc.Body.Entries() {
		if i := slices.Index(wanted, f.Key); i >= 0 {
			seen |= 1 << i
		}
		switch {
		case f.Key == "m_GameObject" && r.Owner == 0:
			r.Owner = d.reference(f).ID
		case f.Key == "m_PrefabInstance" || f.Key == "m_PrefabInternal":
			r.Instance = d.reference(f).ID
		case doc.Stripped && (f.Key == "m_CorrespondingSourceObject" || f.Key == "m_PrefabParentObject"):
			r.Source = d.reference(f).ID
		case doc.Stripped: // the prefab has its parent, children and components
		case r.IsTransform() && f.Key == "m_Father":
			r.Father = d.reference(f)
		case r.IsTransform() && f.Key == "m_Children", doc.Class == ClassGameObject && f.Key == "m_Component":
			r.List = d.references(f)
		case doc.Class == ClassSceneRoots && f.Key == "m_Roots":
			file.SceneRoots = d.references(f)
		}
	}
	if d.Err != nil || doc.Stripped {
		return d.Err
	}
	for i, key := range wanted {
		if seen&(1<<i) == 0 {
			return doc.ErrorAt(text.Msg("this {1} has no {2}: the file is cut off or damaged", text.Clip(doc.Body.Key, 40), key))
		}
	}
	return nil
}

// checkReferences finds a file that was cut between two documents, or lost some in a merge.
func (file *File) checkReferences() error {
	for _, r := range file.Records {
		if r.Stripped {
			if owner := file.ByID[r.Instance]; owner == nil || owner.Class != ClassInstance {
				return file.errMissing(Reference{Place: r.Place, ID: r.Instance}, "prefab instance")
			}
			continue
		}
		if _, isCollider := ColliderNames[r.Class]; isCollider || r.IsTransform() {
			if owner := file.ByID[r.Owner]; owner == nil || owner.Class != ClassGameObject {
				return file.errMissing(Reference{Place: r.Place, ID: r.Owner}, "GameObject")
			}
		}
		if err := file.checkParent(r.Father); err != nil {
			return err
		}
		for _, ref := range r.List {
			if file.ByID[ref.ID] == nil && r.IsTransform() {
				return file.errMissing(ref, "child")
			} else if file.ByID[ref.ID] == nil {
				return file.errMissing(ref, "component")
			}
		}
	}
	for _, ref := range file.SceneRoots {
		if file.ByID[ref.ID] == nil {
			return file.errMissing(ref, "object")
		}
	}
	return nil
}

func (file *File) checkParent(ref Reference) error {
	if parent := file.ByID[ref.ID]; ref.ID != 0 && (parent == nil || !parent.IsTransform()) {
		return file.errMissing(ref, "parent")
	}
	return nil
}

func (file *File) errMissing(ref Reference, what text.Phrase) error {
	return ref.ErrorAt(text.Msg("the {1} with id {2} is not in the file, which ends at line {3}: it is cut off, or damaged by a merge", what, ref.ID, file.end.Line))
}
