package store

import (
	"strings"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/replay"
)

// Script reads the value of --input: a script, or @ and the path of a file that holds one.
func (s *Store) Script(arg string) (replay.Script, error) {
	path, isFile := strings.CutPrefix(arg, "@")
	if !isFile {
		script, err := replay.ParseScript("--input", arg)
		if err != nil && s.Exists(arg) {
			err = text.FlagInputIsFile.With(text.Cause(err), text.Verbatim(plain.Argument("@"+arg)))
		}
		return script, err
	}
	if path == "" {
		return nil, text.FlagInputNoName.With()
	}
	data, err := s.readUpTo(path, limits.ScriptBytes)
	if err != nil {
		return nil, s.cannotRead(path, err)
	}
	if len(data) > limits.ScriptBytes {
		return nil, text.Named(path, text.ScriptFileTooLarge.With(text.Int(limits.ScriptBytes>>20)))
	}
	decoded, _, err := textfile.Decode(data)
	if err != nil {
		return nil, textfile.Locate(path, err)
	}
	return replay.ParseScript(path, decoded)
}
