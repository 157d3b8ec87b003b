// Package settings is what the window remembers from one start to the next: bytes in, bytes out.
package settings

import (
	"encoding/json"
	"path/filepath"
	"slices"
)

// Settings are the user's, and belong to no project.
type Settings struct {
	Window Window   `json:"window"`
	Folder string   `json:"folder"` // of the file that was last opened or saved
	Recent []string `json:"recent"` // absolute paths, the latest first
}

// Window is how the window was left, in logical pixels. A zero stands for the usual measure.
type Window struct {
	Width   int  `json:"width"`
	Height  int  `json:"height"`
	Lists   Side `json:"lists"`
	Details Side `json:"details"`
}

// Side is a panel beside the view.
type Side struct {
	Width  int  `json:"width"`
	Folded bool `json:"folded"`
}

// Parse reads a file of settings. Of a damaged one it takes what it can, since none of them is work.
func Parse(data []byte) (s Settings) {
	_ = json.Unmarshal(data, &s)
	const greatestSide = 8192
	if w := &s.Window; min(w.Width, w.Height) <= 0 || max(w.Width, w.Height) > greatestSide {
		w.Width, w.Height = 0, 0
	}
	return s
}

// Marshal returns the file's bytes.
func (s Settings) Marshal() []byte {
	data, _ := json.MarshalIndent(s, "", "  ") // it holds nothing that JSON cannot
	return append(data, '\n')
}

// Visit makes a file the most recent one.
func (s *Settings) Visit(path string) {
	const most = 10
	others := slices.DeleteFunc(slices.Clone(s.Recent), func(old string) bool { return old == path })
	s.Folder, s.Recent = filepath.Dir(path), append([]string{path}, others[:min(len(others), most-1)]...)
}
