package store

import (
	"errors"
	"fmt"
	"strings"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/textfile"
	"github.com/contactlens/contactlens/replay"
)

// Script reads the value of --input: a script, or @ and the path of a file that holds one.
func (s *Store) Script(arg string) (replay.Script, error) {
	path, isFile := strings.CutPrefix(arg, "@")
	if !isFile {
		script, err := replay.ParseScript("--input", arg)
		if err != nil && s.Exists(arg) {
			err = fmt.Errorf("%w\nto read the script from that file, write --input @%s", err, arg)
		}
		return script, err
	}
	if path == "" {
		return nil, errors.New("--input: @ needs the name of a file, with no space before it")
	}
	data, err := s.readUpTo(path, limits.ScriptBytes)
	if err != nil {
		return nil, s.cannotRead(path, err)
	}
	if len(data) > limits.ScriptBytes {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MB for a script", path, limits.ScriptBytes>>20)
	}
	text, _, err := textfile.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	return replay.ParseScript(path, text)
}
