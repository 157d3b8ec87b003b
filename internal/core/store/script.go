package store

import (
	"strings"

	"github.com/contactlens/contactlens/internal/base/limits"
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
			err = text.Msg("{1}\nto read the script from that file, write --input {2}", err, text.ShellWord("@"+arg))
		}
		return script, err
	}
	if path == "" {
		return nil, text.Msg("--input: @ needs the name of a file, with no space before it")
	}
	data, err := s.readUpTo(path, limits.ScriptBytes)
	if err != nil {
		return nil, s.cannotRead(path, err)
	}
	if len(data) > limits.ScriptBytes {
		return nil, text.Named(path, text.Msg("the file is over the limit of {1} MB for a script", limits.ScriptBytes>>20))
	}
	decoded, _, err := textfile.Decode(data)
	if err != nil {
		return nil, textfile.Locate(path, err)
	}
	return replay.ParseScript(path, decoded)
}
