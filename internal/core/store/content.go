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
	projectKey   = regexp.MustCompile(`(?m)^["']?(heroes|accept)["']?\s*:|\A\{\s*"?(heroes|accept)"?\s*:`)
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
	decoded, _, err := textfile.Decode(data)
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
