// Contactlens is a visual debugger for fixed-point collision in lockstep games.
package main

import (
	"os"

	"github.com/contactlens/contactlens/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) }
