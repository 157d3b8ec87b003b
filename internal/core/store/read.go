package store

import (
	"errors"
	"io/fs"
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/base/textfile"
)

// Read returns the bytes of a file, or an error if there are more than limit. For a missing file, the
// error is [fs.ErrNotExist].
func (s *Store) Read(path string, limit int64) ([]byte, error) {
	data, err := s.readUpTo(path, limit)
	if err == nil && int64(len(data)) > limit {
		err = text.Msg("it is over the limit of {1} bytes", strconv.FormatInt(limit, 10))
	}
	if err != nil {
		return nil, s.cannotRead(path, err)
	}
	return data, nil
}

// readUpTo stops after limit+1 bytes, so that a file that is too long, or endless, costs little.
func (s *Store) readUpTo(path string, limit int64) ([]byte, error) {
	file, err := s.files.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return textfile.ReadFile(file, limit)
}

func (p Paths) cannotRead(path string, err error) error {
	switch {
	case p.IsFolder(path):
		err = text.Msg("it is a folder: name a file in it")
	case hasWildcard(path) && !p.Exists(path) && p.Expand(path)[0] == path:
		err = noMatch{text.Msg("no file matches this pattern"), err}
	}
	return text.Msg("cannot read {1}: {2}", path, withoutPath(err))
}

// noMatch rewords the error for a pattern, which Windows would call an invalid name.
type noMatch struct {
	*text.Message
	cause error
}

func (e noMatch) Is(target error) bool { return errors.Is(e.cause, target) }

// withoutPath returns the cause in an error of the system's, for a message that names the path itself.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
