package document

import (
	"os"
	"sync"
)

// A process claims a draft by holding a lock on a file beside it. The system frees the lock however
// the process ends, whereas a process number could pass to another program.
const lockSuffix = ".lock"

var claims = struct {
	sync.Mutex
	locks map[string]*os.File // by draft
}{locks: map[string]*os.File{}}

func claim(draft string) error {
	claims.Lock()
	defer claims.Unlock()
	if claims.locks[draft] != nil {
		return nil
	}
	file, err := os.OpenFile(draft+lockSuffix, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	lock(file)
	claims.locks[draft] = file
	return nil
}

// release ends this process's claim, if it has one.
func release(draft string) {
	claims.Lock()
	defer claims.Unlock()
	if file := claims.locks[draft]; file != nil {
		file.Close()
		delete(claims.locks, draft)
	}
}

// claimed reports whether a running process, this one included, claims the draft.
func claimed(draft string) bool {
	claims.Lock()
	defer claims.Unlock()
	return claims.locks[draft] != nil || locked(draft+lockSuffix)
}
