package unity

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/plain"
)

var errBinary = errors.New("this is a binary file: in Unity, set Edit > Project Settings > Editor > Asset Serialization to Force Text, and save it again")

// readText returns the text of a scene or prefab. A file whose size is over the limit is refused unread.
func readText(path string, file fs.File) (text string, err error) {
	name := plain.Line(path)
	var size int64
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		size = info.Size()
	}
	var buffer strings.Builder
	if size <= limits.SceneBytes {
		buffer.Grow(int(size))
		if size, err = io.Copy(&buffer, io.LimitReader(file, limits.SceneBytes+1)); err != nil {
			return "", fmt.Errorf("cannot read %s: %w", name, err)
		}
	}
	if size > limits.SceneBytes {
		return "", fmt.Errorf("%s: the file is over the limit of %d MB for a scene or prefab", name, limits.SceneBytes>>20)
	}
	text = buffer.String()
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		if text, err = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().String(text); err != nil {
			return "", fmt.Errorf("cannot read %s as UTF-16: %w", name, err)
		}
	}
	text = strings.TrimPrefix(text, "\uFEFF")
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	start := place{&path, 1}
	switch zero := strings.IndexByte(text, 0); {
	case zero >= 0 && strings.HasPrefix(text, "%YAML"):
		start.line += int32(strings.Count(text[:zero], "\n"))
		return "", start.errorf("there is a zero byte here: the file is cut off or damaged")
	case zero >= 0:
		return "", fmt.Errorf("%s:1: %w", name, errBinary)
	case strings.HasPrefix(text, "version https://git-lfs"):
		return "", start.errorf("this is a Git LFS pointer, not the file itself: run git lfs pull")
	case strings.TrimSpace(text) == "":
		return "", start.errorf("the file is empty")
	}
	return text, nil
}

// document is one object of a file: a header "--- !u!CLASS &ID [stripped]" and a body.
type document struct {
	place
	class class
	id    fileID
	// stripped marks a stand-in for an object inside a prefab instance.
	stripped bool
	body     field // its key is the class's name
}

// splitDocuments calls visit for each document, and returns the file's last line.
func splitDocuments(path *string, text string, visit func(document) error) (last place, err error) {
	if err := findConflict(path, text); err != nil {
		return last, err
	}
	var header field
	finish := func(rest string) error {
		if header.line == 0 {
			return nil
		}
		doc, err := parseHeader(header.before(rest))
		if err != nil {
			return err
		}
		return visit(doc)
	}
	last = place{file: path}
	for rest := text; rest != ""; {
		last.line++
		if strings.HasPrefix(rest, "--- ") {
			if err := finish(rest); err != nil {
				return last, err
			}
			header = field{place: last, text: rest}
		}
		_, rest = cutLine(rest)
	}
	if header.line == 0 && !strings.HasPrefix(text, "%YAML") {
		return last, place{path, 1}.errorf(`this is not a Unity scene or prefab: no line begins with "--- !u!"`)
	}
	if header.line == 0 || endsMidLine(text) {
		return last, last.errorf("the file is cut off here")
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

func findConflict(path *string, text string) error {
	line := int32(0)
	for content := range strings.Lines(text) {
		line++
		if len(content) >= 7 && content[0] != ' ' {
			switch content[:7] {
			case "<<<<<<<", "=======", ">>>>>>>", "|||||||", ">>>> OR":
				return place{path, line}.errorf("unresolved merge conflict: resolve it in version control first")
			}
		}
	}
	return nil
}

func parseHeader(f field) (document, error) {
	line, _ := cutLine(f.text)
	words := strings.Fields(line[:min(len(line), 100)])
	if len(words) < 3 || !strings.HasPrefix(words[1], "!u!") || !strings.HasPrefix(words[2], "&") {
		return document{}, f.errorf(`%.60q should read "--- !u!CLASS &ID": the file is cut off or damaged`, line)
	}
	number, classErr := strconv.ParseInt(words[1][len("!u!"):], 10, 32)
	id, idErr := strconv.ParseInt(words[2][len("&"):], 10, 64)
	if classErr != nil || idErr != nil || id == 0 {
		return document{}, f.errorf("%.60q has no valid class and id: the file is damaged", line)
	}
	doc := document{place: f.place, class: class(number), id: fileID(id), stripped: len(words) > 3 && words[3] == "stripped"}
	for doc.body = range f.entries() {
		return doc, nil
	}
	return doc, f.errorf("this object has no content: the file is cut off or damaged")
}
