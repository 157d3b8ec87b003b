// Package cli is the command line, with one file for each command.
package cli

import "io"

// Main runs one command and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int { return 2 }
