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
		if value == nil || value.Name == "input" || value.Target.Kind() != reflect.String || value.Target.Len() > 0 {
			continue
		}
		if step.Flag != nil {
			return fmt.Errorf("--%s: the value is empty", value.Name)
		}
		return fmt.Errorf("<%s>: the name is empty", value.Name)
	}
	return nil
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
