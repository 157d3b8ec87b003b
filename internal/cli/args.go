package cli

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/contactlens/contactlens/assets"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/demo"
	"github.com/contactlens/contactlens/internal/core/store"
)

var negativeNumber = regexp.MustCompile(`^-[0-9.]`)

// respell joins a value with a minus to its flag, as in --spawn -27,0 or --layers -grid, where kong
// would see two flags. It also reads "help" as --help.
func respell(args []string) (prepared []string) {
	for i, arg := range args {
		if i > 0 && isValueOf(args[i-1], arg) {
			prepared[len(prepared)-1] += "=" + arg
		} else {
			prepared = append(prepared, arg)
		}
	}
	if len(prepared) > 0 && prepared[0] == "help" {
		return append(prepared[1:], "--help")
	}
	return prepared
}

func isValueOf(flag, arg string) bool {
	if flag == "--layers" {
		return !strings.HasPrefix(arg, "--")
	}
	return negativeNumber.MatchString(arg) && len(flag) > 2 && strings.HasPrefix(flag, "--") && !strings.Contains(flag, "=")
}

// refuseEmpty refuses an empty value, which would pass for one that was not given: with a shell
// variable unset, --compare "$GOLDEN" would succeed and compare nothing. Only a script may be empty.
func refuseEmpty(ctx *kong.Context) error {
	for _, step := range ctx.Path {
		value := step.Positional
		if step.Flag != nil {
			value = step.Flag.Value
		}
		if value == nil || value.Name == "input" || !isEmpty(value.Target) {
			continue
		}
		if step.Flag != nil {
			return fmt.Errorf("--%s: the value is empty", value.Name)
		}
		return fmt.Errorf("<%s>: the name is empty", value.Name)
	}
	return nil
}

// isEmpty reports whether a value that was given is empty text, or a list that is empty or holds any.
func isEmpty(value reflect.Value) bool {
	if list, ok := value.Interface().([]string); ok && slices.Contains(list, "") {
		return true
	}
	return (value.Kind() == reflect.String || value.Kind() == reflect.Slice) && value.Len() == 0
}

var beforeName = regexp.MustCompile(`^(--[a-z-]+=|-o)?@?`)

// errorText returns an error as harmless lines. A line break in a file's name does not start one.
func errorText(err error, args []string) string {
	message := err.Error()
	for _, arg := range args {
		if name := beforeName.ReplaceAllString(arg, ""); strings.Contains(strings.TrimSpace(name), "\n") {
			message = strings.ReplaceAll(message, name, text.Escape(name))
		}
	}
	return text.EscapeLines(message)
}

// usageError adds to an error of kong's where to find help. Since the window's command needs no name,
// kong takes a misspelt command for a file, and that is set right here.
func usageError(e *env, err error, args []string) error {
	help := "contactlens"
	if parseErr, ok := errors.AsType[*kong.ParseError](err); ok && parseErr.Context != nil && parseErr.Context.Selected() != nil {
		var names []string
		for _, command := range parseErr.Context.Model.Children {
			names = append(names, command.Name)
		}
		if len(args) > 0 && isUnknownWord(args[0], names) && !e.store.Exists(args[0]) {
			err = fmt.Errorf("%.40q is neither a file nor a command: the commands are %s", args[0], strings.Join(names, ", "))
		} else {
			help = parseErr.Context.Selected().FullPath()
		}
	}
	return fmt.Errorf("%s\nsee \"%s --help\"", text.Escape(err.Error()), help)
}

func isUnknownWord(arg string, commands []string) bool {
	return !strings.ContainsAny(arg, `-./\`) && !slices.Contains(slices.Concat(assets.LevelNames(), []string{demo.Name}, commands), arg)
}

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
