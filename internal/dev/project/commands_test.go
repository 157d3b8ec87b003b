package project

import (
	"go/ast"
	"go/token"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

var (
	// isCommand matches a command, or flags with their values.
	isCommand = regexp.MustCompile(`^(\w+=\S* +)*(contactlens|go|dotnet|git) |^--[a-z-]+[ =]`)
	// linuxOnly matches the commands of the project's own tools, which need a POSIX shell anyway.
	linuxOnly = regexp.MustCompile(`^(\w+=\S* +)*(\.ci/run|scripts/|xvfb-run )`)
	// shellWord is text up to a space that is outside double quotes.
	shellWord = regexp.MustCompile(`("[^"]*"|\S)+`)
	// notation is what a synopsis has in place of an argument, as in [FILE], X,Z or en|zh.
	notation = regexp.MustCompile(`^\[.*\]$|^[A-Z]+(,[A-Z]+)+$|^\w+(\|\w+)+$|^…$`)
	codeSpan = regexp.MustCompile("`([^`]+)`")
)

// unportableWord returns the first word of a command that cmd, PowerShell and a POSIX shell do not all
// read alike, or "". That covers single quotes, comments, variables, redirections and line breaks.
func unportableWord(command string) string {
	for i, word := range shellWord.FindAllString(command, -1) {
		if notation.MatchString(word) {
			continue
		}
		if flag, value, joined := strings.Cut(word, "="); joined && strings.HasPrefix(flag, "-") {
			word = value
		}
		arg, isQuoted := strings.CutPrefix(word, `"`)
		if isQuoted {
			arg, isQuoted = strings.CutSuffix(arg, `"`)
			if !isQuoted || arg == "" || text.ShellWord(arg+" ") != `"`+arg+` "` || strings.HasSuffix(arg, `\`) {
				return word
			}
			continue
		}
		// The program expands the wildcards of a path itself. An @ or = is special only at the start.
		if strings.ContainsAny(arg, "./") {
			arg = strings.NewReplacer("*", "x", "?", "x").Replace(arg)
		}
		if i > 0 && arg != "" {
			arg = arg[:1] + strings.NewReplacer("@", "x", "=", "x").Replace(arg[1:])
		}
		if text.ShellWord(arg) != arg {
			return word
		}
	}
	return ""
}

// commandsIn returns the commands of a page or a help text: code spans and lines that begin like one,
// and every line of a shell block.
func commandsIn(page string, isProse bool) (commands []string) {
	fenced, shell := false, false
	for line := range strings.Lines(page) {
		indented := strings.HasPrefix(line, "\t") || strings.HasPrefix(line, "  ")
		line = strings.TrimSpace(line)
		if language, ok := strings.CutPrefix(line, "```"); ok {
			fenced, shell = !fenced, language == "sh" || language == "bash" || language == "shell"
			continue
		}
		line, prompted := strings.CutPrefix(line, "$ ")
		line = strings.TrimPrefix(strings.TrimPrefix(line, "- "), "run: ")
		if shell && line != "" || prompted || (fenced || indented && !isProse) && isCommand.MatchString(line) {
			commands = append(commands, line)
		}
		for _, span := range codeSpan.FindAllStringSubmatch(line, -1) {
			if !fenced && isCommand.MatchString(span[1]) {
				commands = append(commands, strings.ReplaceAll(span[1], `\|`, "|"))
			}
		}
	}
	return commands
}

func checkCommands(t *testing.T, place string, commands []string) {
	t.Helper()
	for _, command := range commands {
		if word := unportableWord(command); word != "" && !linuxOnly.MatchString(command) {
			t.Errorf("%s: %s\n\t%s does not paste into every shell: use double quotes, -o in place of >, and prose in place of a # comment",
				place, command, word)
		}
	}
}

func TestDocumentedCommandsPasteIntoEveryShell(t *testing.T) {
	count, root := 0, os.DirFS(testkit.Root())
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".md") {
			return err
		}
		page, err := fs.ReadFile(root, name)
		commands := commandsIn(string(page), true)
		checkCommands(t, name, commands)
		count += len(commands)
		return err
	})
	if err != nil || count < 100 {
		t.Errorf("found %d commands: %v", count, err)
	}
}

func TestCommandsInHelpAndMessagesPasteIntoEveryShell(t *testing.T) {
	count := 0
	argument := regexp.MustCompile(`\{\d\}|%[sdv]`)
	for name, files := range sources(t) {
		for _, file := range files {
			for node := range ast.Preorder(file) {
				if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
					words, _ := strconv.Unquote(literal.Value)
					commands := commandsIn(argument.ReplaceAllString(words, "x"), false)
					checkCommands(t, name, commands)
					count += len(commands)
				}
			}
		}
	}
	if count < 30 {
		t.Errorf("found %d commands", count)
	}
}

func TestWhatDoesNotPasteIsFound(t *testing.T) {
	for command, want := range map[string]string{
		`contactlens check maps/*.yaml --spawn "-27,0" --input "@a b.keys" --lang=zh`: "",
		`go install example.com/a@latest`:                                             "",

		`contactlens run tour --input @walk.keys`: "@walk.keys",
		`contactlens run tour --input W*30`:       "W*30",
		`contactlens run tour --input 'W D'`:      "'W",
		`contactlens run tour --input "$KEYS"`:    `"$KEYS"`,
		`contactlens tour --layers=-names,-grid`:  "-names,-grid",
		`contactlens import a.unity > a.yaml`:     ">",
		`contactlens tour # opens the window`:     "#",
		`contactlens check maps\a.yaml`:           `maps\a.yaml`,
		`contactlens check a.yaml \`:              `\`,
		`go vet . && go test .`:                   "&&",
		`A=1 go test`:                             "A=1",
	} {
		for _, page := range []string{"```sh\n" + command + "\n```", "```\n$ " + command + "\n```", "Run `" + command + "`."} {
			if found := commandsIn(page, true); len(found) != 1 || unportableWord(found[0]) != want {
				t.Errorf("%s: found %q, want the word %q", page, found, want)
			}
		}
	}
}
