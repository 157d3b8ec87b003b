package store

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/replay"
)

// Kind is the sort of thing that a source is.
type Kind uint8

// The kinds.
const (
	Builtin   Kind = iota
	LevelFile      // YAML
	Scene          // a Unity scene or prefab
	Replay         // ticks under a header that holds their level
	Log            // ticks alone
)

// headBytes is how much of a file its kind is told from.
const headBytes = 1 << 14

var (
	// Only a recording has one of these keys, and it has it in its first line. A header further down
	// makes it a damaged recording.
	recordingStart = regexp.MustCompile(`(?i)^\s*\{([^\r\n]*,)?[ \t]*"(contactlens|level|input|tick)"\s*:|(?m)^\{"contactlens":`)
	levelKey       = regexp.MustCompile(`(?im)^(colliders|player)\s*:|^\s*\{.*"colliders"\s*:`)
)

// kindOf goes by content, and by extension where the content says nothing.
func kindOf(path string, head []byte) (kind Kind, known bool) {
	ascii := narrow(head)
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case recordingStart.Match(ascii) || replay.IsGzip(head):
		return Replay, true
	case isScene(ascii):
		return Scene, true
	case extension == ".unity" || extension == ".prefab":
		return Scene, true // the importer explains a binary one
	case levelKey.Match(ascii):
		return LevelFile, true
	case extension == ".scene": // Tuanjie's, unless a level was saved under that name
		return Scene, true
	case isBinary(head):
		return 0, false
	case extension == ".jsonl" || extension == ".ndjson":
		return Replay, true
	}
	return LevelFile, true
}

// narrow drops zeros and a byte-order mark, without which ASCII in UTF-16 is ASCII.
func narrow(head []byte) []byte {
	return bytes.TrimLeft(bytes.ReplaceAll(head, []byte{0}, nil), "\xfe\ufeff")
}

func isScene(ascii []byte) bool {
	return bytes.HasPrefix(ascii, []byte("%YAML")) && bytes.Contains(ascii, []byte("!u!"))
}

// isBinary looks for a zero character, which text has in neither UTF-8 nor UTF-16.
func isBinary(head []byte) bool {
	for i := 0; i+1 < len(head); i += 2 {
		if head[i]|head[i+1] == 0 {
			return true
		}
	}
	return false
}

// Content is the sort of thing that a file holds.
type Content uint8

// What the program writes.
const (
	LevelText Content = iota
	ReplayText
	ScriptText
	Picture
	ProjectText
	Settings
	Report

	// What it only finds.
	nothing  // blank, or a Git LFS pointer, whose content is kept elsewhere
	comments // lines that begin with #, and no others
	gameLog
	unityData
	binaryData
	otherText
)

var contentNames = map[Content]text.Phrase{
	LevelText: "a level", ReplayText: "a replay", ScriptText: "an input script",
	Picture: "a picture", ProjectText: "a project's settings", Settings: "other text",
	Report: "a report", comments: "other text", gameLog: "a game log", unityData: "Unity's data",
	binaryData: "binary data", otherText: "other text",
}

// mayReplace reports whether c may take the place of old.
func (c Content) mayReplace(old Content) bool {
	switch old {
	case c, nothing:
		return true
	case comments:
		return c == LevelText || c == ProjectText || c == ScriptText
	case otherText:
		// A damaged level can be any text, and no level is replaced unless the user asks for that.
		// Settings are plain JSON, under a name that only this program uses.
		return c == LevelText || c == Settings
	}
	return false
}

const replayOpening = `{"contactlens":`

var (
	replayHeader = regexp.MustCompile(`(?i)^\{([^\r\n]*,)?[ \t]*"contactlens"\s*:\s*\d`)
	reportHead   = regexp.MustCompile(`^<!DOCTYPE html>\s*<html[^>]*>\s*<head>\s*<meta charset="utf-8">\s*<meta name="generator" content="contactlens report">`)
	projectKey   = regexp.MustCompile(`(?m)^["']?(heroes|levels|accept)["']?\s*:|\A\{\s*"?(heroes|levels|accept)"?\s*:`)
	onlyComments = regexp.MustCompile(`^(\s*(#[^\r\n]*|---))*$`)
)

// contentOf tells what a file holds from its first bytes, of which there are over headBytes if the file
// goes on. Its name plays no part.
func contentOf(head []byte) Content {
	ascii := bytes.TrimSpace(narrow(head))
	whole := len(head) <= headBytes
	starts := func(prefix string) bool { return bytes.HasPrefix(ascii, []byte(prefix)) }
	switch {
	case bytes.HasPrefix(head, []byte("\x89PNG")), starts("GIF87a"), starts("GIF89a"):
		return Picture
	case replayHeader.Match(ascii), len(ascii) > 0 && strings.HasPrefix(replayOpening, string(ascii)):
		return ReplayText
	case reportHead.Match(ascii):
		return Report
	case replay.IsGzip(head):
		return gameLog
	case isBinary(head):
		return binaryData
	case whole && isBlank(head), starts("version https://git-lfs"):
		return nothing
	case recordingStart.Match(ascii):
		return gameLog
	case isScene(ascii), starts("fileFormatVersion:"):
		return unityData
	case levelKey.Match(ascii):
		return LevelText
	case projectKey.Match(ascii):
		return ProjectText
	case whole && len(ascii) > 0 && onlyComments.Match(ascii):
		return comments
	case isScript(ascii, whole):
		return ScriptText
	}
	return otherText
}

func isBlank(data []byte) bool {
	decoded, err := textfile.Decode(data)
	return err == nil && strings.TrimSpace(decoded) == ""
}

func isScript(head []byte, whole bool) bool {
	if !whole {
		head = head[:max(bytes.LastIndexAny(head, " \n"), 0)] // the last word may be cut
	}
	script, err := replay.ParseScript("", string(head))
	return err == nil && len(script) > 0
}

// HasUnityName reports whether path ends as Unity's and Tuanjie's scenes, prefabs and their notes do.
func HasUnityName(path string) bool {
	return slices.Contains([]string{".unity", ".scene", ".prefab", ".meta"}, strings.ToLower(filepath.Ext(path)))
}
