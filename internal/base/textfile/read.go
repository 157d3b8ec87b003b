package textfile

import (
	"bytes"
	"io"
	"io/fs"
	"os"
)

// Read returns the bytes of the file at path. It stops after limit+1 of them, so that the caller can
// refuse a file that is too long, or endless, at little cost.
func Read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadFile(file, limit)
}

// ReadFile is [Read] for a file that is open.
func ReadFile(file fs.File, limit int64) ([]byte, error) {
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(info.Size(), limit)) + 2*bytes.MinRead)
	}
	_, err := data.ReadFrom(io.LimitReader(file, limit+1))
	return data.Bytes(), err
}
