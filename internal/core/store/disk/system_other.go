//go:build !windows

package disk

import (
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Only on Windows does an open file stand in another program's way, or a path begin with a drive.

func open(path string) (*os.File, error)  { return os.Open(path) }
func rename(from, to string) error        { return atomic.ReplaceFile(from, to) }
func resolve(path string) (string, error) { return filepath.EvalSymlinks(path) }
func drives() []string                    { return nil }
