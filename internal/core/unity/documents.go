package unity

import (
	"io"
	"io/fs"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
)

var errBinary = text.Msg("this is a binary file: in Unity, set Edit > Project Settings > Editor > Asset Serialization to Force Text, and save it again")

// readText returns the text of a scene or prefab. A file whose size is over the limit is refused unread.
func readText(path string, file fs.File) (content string, err error) {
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
	start := place{&path, 1}
	switch zero := strings.IndexByte(content, 0); {
	case zero >= 0 && strings.HasPrefix(content, "%YAML"):
		start.line += int32(strings.Count(content[:zero], "\n"))
		return "", start.fault(text.Phrase("there is a zero byte here: the file is cut off or damaged"))
	case zero >= 0:
		return "", text.AtLine(name, 1, errBinary)
	case strings.HasPrefix(content, "version https://git-lfs"):
		return "", start.fault(text.Phrase("this is a Git LFS pointer, not the file itself: run git lfs pull"))
	case strings.TrimSpace(content) == "":
		return "", start.fault(text.Phrase("the file is empty"))
	}
	return content, nil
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
func splitDocuments(path *string, source string, visit func(document) error) (last place, err error) {
	if err := findConflict(path, source); err != nil {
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
	for rest := source; rest != ""; {
		last.line++
		if strings.HasPrefix(rest, "--- ") {
			if err := finish(rest); err != nil {
				return last, err
			}
			header = field{place: last, text: rest}
		}
		_, rest = cutLine(rest)
	}
	if header.line == 0 && !strings.HasPrefix(source, "%YAML") {
		return last, place{path, 1}.fault(text.Phrase(`this is not a Unity scene or prefab: no line begins with "--- !u!"`))
	}
	if header.line == 0 || endsMidLine(source) {
		return last, last.fault(text.Phrase("the file is cut off here"))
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
				return place{path, line}.fault(text.Phrase("unresolved merge conflict: resolve it in version control first"))
			}
		}
	}
	return nil
}

func parseHeader(f field) (document, error) {
	line, _ := cutLine(f.text)
	words := strings.Fields(line[:min(len(line), 100)])
	if len(words) < 3 || !strings.HasPrefix(words[1], "!u!") || !strings.HasPrefix(words[2], "&") {
		return document{}, f.fault(text.Msg(`{1} should read "--- !u!CLASS &ID": the file is cut off or damaged`, text.QuoteUpTo(line, 60)))
	}
	number, classErr := strconv.ParseInt(words[1][len("!u!"):], 10, 32)
	id, idErr := strconv.ParseInt(words[2][len("&"):], 10, 64)
	if classErr != nil || idErr != nil || id == 0 {
		return document{}, f.fault(text.Msg("{1} has no valid class and id: the file is damaged", text.QuoteUpTo(line, 60)))
	}
	doc := document{place: f.place, class: class(number), id: fileID(id), stripped: len(words) > 3 && words[3] == "stripped"}
	for doc.body = range f.entries() {
		return doc, nil
	}
	return doc, f.fault(text.Phrase("this object has no content: the file is cut off or damaged"))
}
