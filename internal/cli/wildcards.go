package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/store"
)

// inputFlags name a file or a folder to read. No other flag's value is a pattern: the script W*30 is not,
// and an output must not land on whatever happens to match.
var inputFlags = []string{"--level", "--against", "--project", "--assets"}

// expandWildcards does for the files among the arguments what no shell of Windows does.
func expandWildcards(files store.Paths, grammar *kong.Node, args []string) (expanded []string, err error) {
	takesValue := valueFlags(grammar)
	for i := 0; i < len(args); i++ {
		flag, value, joined := strings.Cut(args[i], "=")
		switch {
		case args[i] == "--":
			expanded = append(expanded, "--")
			for _, arg := range args[i+1:] {
				expanded = append(expanded, files.Expand(arg)...)
			}
			return expanded, nil
		case !strings.HasPrefix(flag, "-"):
			expanded = append(expanded, matchingFiles(files, args[i])...)
			continue
		case !takesValue[flag] || !joined && i+1 == len(args):
			expanded = append(expanded, args[i])
			continue
		case !joined:
			i++
			value = args[i]
		}
		if slices.Contains(inputFlags, flag) {
			paths := matchingFiles(files, value)
			if len(paths) > 1 {
				return nil, fmt.Errorf("%s takes one file, and %s matches %d, such as %s and %s",
					flag, text.Escape(value), len(paths), text.Escape(paths[0]), text.Escape(paths[1]))
			}
			value = paths[0]
		}
		if joined {
			expanded = append(expanded, flag+"="+value)
		} else {
			expanded = append(expanded, flag, value)
		}
	}
	return expanded, nil
}

// matchingFiles spells each match so that it cannot be read as a flag or a command.
func matchingFiles(files store.Paths, pattern string) []string {
	paths := files.Expand(pattern)
	for i, path := range paths {
		if path != pattern {
			paths[i] = asFileArgument(path)
		}
	}
	return paths
}

// asFileArgument returns a path that cannot be read as a flag or a command.
func asFileArgument(path string) string {
	if strings.HasPrefix(path, "-") || !strings.ContainsAny(path, `./\`) {
		return "./" + path
	}
	return path
}

// valueFlags returns the flags of all commands that take a value, in their long and short forms.
func valueFlags(grammar *kong.Node) map[string]bool {
	names := map[string]bool{}
	for _, command := range grammar.Children {
		for _, flag := range command.Flags {
			if !flag.IsBool() {
				names["--"+flag.Name] = true
				names["-"+string(flag.Short)] = true
			}
		}
	}
	return names
}
