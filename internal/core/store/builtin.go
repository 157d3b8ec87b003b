package store

import (
	"bufio"
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/demo"
)

// hidesBuiltin reports whether a file of the user's has a name. A folder hides nothing.
func (p Paths) hidesBuiltin(name string) bool {
	info, err := p.files.Stat(name)
	return err == nil && !info.IsDir()
}

// builtin finds a built-in level, unless a file of the user's has its name.
func (p Paths) builtin(name string) ([]byte, bool) {
	if p.hidesBuiltin(name) {
		return nil, false
	}
	return assets.Level(strings.ToLower(name))
}

// IsBuiltinMatch reports whether a name stands for the built-in match, and for no file of the user's.
func (p Paths) IsBuiltinMatch(name string) bool {
	return strings.EqualFold(name, demo.Name) && !p.hidesBuiltin(name)
}

// openBuiltinMatch computes the built-in match, which then reads like a file.
func openBuiltinMatch() (*file, error) {
	log, err := demo.Log()
	if err != nil {
		return nil, err
	}
	content := stream{bytes.NewReader(log), demo.Name}
	return &file{content, bufio.NewReader(content), Replay}, nil
}

// suggestBuiltin adds the built-in names to the error for what could be a misspelt one.
func suggestBuiltin(path string, err error) error {
	names, extension := assets.LevelNames(), filepath.Ext(path)
	bare := extension == "" || slices.Contains(names, strings.TrimSuffix(path, extension))
	if errors.Is(err, fs.ErrNotExist) && bare && !strings.ContainsAny(path, `/\`) {
		return text.Msg("{1}; the built-in levels are {2}, and the built-in match is named {3}", err, text.JoinWords(text.ListComma, names), demo.Name)
	}
	return err
}
