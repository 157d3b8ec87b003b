package disk

import (
	"os"
	"sync"
)

// A process claims a file by holding a lock on another beside it. The system frees the lock however
// the process ends, whereas a process number could pass to another program.
const lockSuffix = ".lock"

var claims = struct {
	sync.Mutex
	locks map[string]*os.File // by path
}{locks: map[string]*os.File{}}

// Claim marks a file as this process's, until Release or the end of the process.
func (Files) Claim(path string) error {
	claims.Lock()
	defer claims.Unlock()
	if claims.locks[path] != nil {
		return nil
	}
	file, err := os.OpenFile(path+lockSuffix, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	lock(file)
	claims.locks[path] = file
	return nil
}

// Release ends the claim on a file, which no other running process may hold.
func (Files) Release(path string) {
	claims.Lock()
	defer claims.Unlock()
	if file := claims.locks[path]; file != nil {
		file.Close()
		delete(claims.locks, path)
	}
	_ = os.Remove(path + lockSuffix)
}

// Claimed reports whether a running process, this one included, claims the file.
func (Files) Claimed(path string) bool {
	claims.Lock()
	defer claims.Unlock()
	return claims.locks[path] != nil || locked(path+lockSuffix)
}
