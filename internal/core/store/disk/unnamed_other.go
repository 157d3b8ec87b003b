//go:build !linux

package disk

import (
	"errors"
	"os"
)

// Only Linux has files that get their name after they are written.
func openUnnamedFile(string) (*os.File, error) { return nil, errors.ErrUnsupported }

func linkUnnamed(*os.File, string) error { return errors.ErrUnsupported }
