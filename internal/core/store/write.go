package store

import (
	"io"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store/disk"
)

// Write makes what fill writes the content of the file at path, all at once or not at all. It refuses to
// replace a file whose content is of another sort than c. An error of fill's own is returned unchanged.
func (s *Store) Write(path string, c Content, fill func(io.Writer) error) error {
	if err := s.MayWrite(path, c); err != nil {
		return err
	}
	return s.files.Write(path, func(w io.Writer) error {
		if err := fill(w); err != nil {
			return err
		}
		return s.MayWrite(path, c) // a file may have come while fill ran
	})
}

// WriteBytes is [Store.Write] for content that is at hand.
func (s *Store) WriteBytes(path string, c Content, data []byte) error {
	return s.Write(path, c, fillWith(data))
}

func fillWith(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// MayWrite returns the error with which Write would refuse to replace the file at path, so that a
// command can ask before it spends time.
func (s *Store) MayWrite(path string, c Content) error {
	if !s.files.Replaces(path) {
		return nil
	}
	head, err := s.readUpTo(path, headBytes)
	if err != nil {
		return cannotWrite(path, text.Msg("the file that is there cannot be read, to see what would be lost: {1}", withoutPath(err)))
	}
	old := contentOf(head)
	target, _ := s.files.RealPath(path)
	if old != c && (HasUnityName(path) || HasUnityName(target)) {
		old = unityData // such as a scene that is cut off, or still in Git LFS
	}
	if !c.mayReplace(old) {
		return cannotWrite(path, text.Msg("{1} would replace that file, which holds {2}: choose another name, or delete the file first", contentNames[c], contentNames[old]))
	}
	return nil
}

// KeepInputs refuses an output that is one of the files being read, under whatever name.
func (s *Store) KeepInputs(output string, inputs ...string) error {
	for _, input := range inputs {
		if s.IsFile(output) && s.files.SameFile(input, output) {
			return cannotWrite(output, text.Phrase("this command reads that file, so choose another name"))
		}
	}
	return nil
}

func cannotWrite(path string, why text.Arg) error {
	return text.Msg("cannot write {1}: {2}", path, why)
}

// CleanUpOnSignal keeps Ctrl-C, SIGTERM and SIGHUP from leaving a temporary file on the disk, until stop
// is called. They still end the process, except, with spareFirst, the first Ctrl-C.
func CleanUpOnSignal(spareFirst bool) (stop func()) { return disk.CleanUpOnSignal(spareFirst) }
