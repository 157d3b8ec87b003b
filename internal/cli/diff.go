package cli

import (
	"fmt"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/levels"
)

type diffCommand struct {
	Logs   []string `arg:"" name:"log" help:"From 2 to 32 replays, game logs or logs of a match, plain or gzipped; - for standard input."`
	Ignore []string `placeholder:"KEY" sep:"none" help:"Leave a state key out; * stands for any text, and \"order\" for the order of lines. May be repeated."`
	compareFlags
}

func (*diffCommand) Help() string {
	return `The files are lined up by tick number. The report tells different levels from different inputs from
different results, and any of them gives exit status 1. So do files with nothing to compare. It names the first
unit and field that differ, and the units that the difference reached later. With a level, it also says which side the
solver agrees with. Of more than two files, it says which agree, and compares the two largest groups.

Examples:

	contactlens diff before.jsonl after.jsonl
	contactlens diff client.jsonl server.jsonl --level map.yaml --ignore "anim*"
	contactlens diff "phones/*.jsonl.gz"
	contactlens diff client1.jsonl client2.jsonl --follow --json`
}

var causeTitles = [...]string{
	desync.Results:  "Different results",
	desync.Inputs:   "Different inputs",
	desync.Length:   "Different lengths",
	desync.Missing:  "A missing line",
	desync.Order:    "A different order",
	desync.State:    "Different state",
	desync.Checksum: "Different checksums",
}

func (c *diffCommand) Run(e *env) error {
	if len(c.Logs) == 1 {
		found := "is the only one"
		if !e.store.Exists(c.Logs[0]) && strings.ContainsAny(c.Logs[0], "*?") {
			found = "matches no file"
		}
		return fmt.Errorf("diff needs two logs or more, and %s %s", c.Logs[0], found)
	}
	var paths []string
	for _, path := range c.Logs {
		paths = append(paths, displayName(path))
	}
	result, played, err := c.compare(e, desync.NewIgnore(c.Ignore), paths...)
	switch {
	case err != nil:
		return err
	case c.JSON:
		return e.printResult(result, paths)
	case !result.Differs():
		e.printAgreement(result, len(paths))
		return status(result)
	}
	m, a, b := result.Mismatch, result.Pair[0], result.Pair[1]
	if m != nil && m.Repeat {
		e.printRepeat(result, paths[a], played[a])
		return errMismatch
	}
	if len(paths) > 2 {
		e.printGroups(result, paths)
	}
	if result.Levels != nil {
		e.printf("Different levels: %s.", result.Levels)
	}
	switch {
	case m == nil:
		e.printf("The logs do not show it, up to tick %d.", result.Last)
		return errMismatch
	case result.Levels != nil:
		e.printf("The logs part at tick %d%s.", m.Tick, inSubject(m))
	case m.Field == "event" && m.Cause == desync.Inputs:
		e.printf("Different events at tick %d%s.", m.Tick, inSubject(m))
	default:
		e.printf("%s at tick %d%s.", causeTitles[m.Cause], m.Tick, inSubject(m))
	}
	names := [2]string{paths[a], paths[b]}
	e.printMismatch(result, played[a], names)
	e.printRecent(m, names, len(paths) > 2)
	if played[a] == nil || len(paths) > 2 && played[b] != nil { // the window opens the first, which is best the odd one
		a, b = b, a
	}
	if played[a] != nil {
		c.printCommand(e, m.Divergence, paths[a], "--against", paths[b])
	} else {
		e.printf("")
		e.printf("Name the level with --level to see the contacts, and the command that opens the window there.")
	}
	e.printPlaces(m, names)
	return errMismatch
}

// printRepeat reports two runs of the same ticks that differ.
func (e *env) printRepeat(r *desync.Result, path string, level *levels.Level) {
	m, names := r.Mismatch, [2]string{"first run", "second run"}
	e.printf("%s repeats tick %d and gets another result%s.", path, m.Tick, inSubject(m))
	e.printMismatch(r, level, names)
	e.printRecent(m, names, false)
	e.printPlaces(m, names)
}

// printGroups says which files agree, as in "9 agree, and p7.jsonl differs."
func (e *env) printGroups(r *desync.Result, paths []string) {
	list := func(group []int) string { return strings.Join(pick(paths, group), ", ") }
	var odd []string
	for _, group := range r.Groups[1:] {
		odd = append(odd, list(group))
	}
	switch majority := len(r.Groups[0]); {
	case majority == 1:
		e.printf("No two agree: %s; %s.", list(r.Groups[0]), strings.Join(odd, "; "))
	case len(odd) == 1 && len(r.Groups[1]) == 1:
		e.printf("%d agree, and %s differs.", majority, odd[0])
	default:
		e.printf("%d agree, and these differ from them:", majority)
		for _, group := range odd {
			e.printf("  %s", group)
		}
	}
	if r.Absent != nil {
		e.printf("Not in the count, for lack of that tick: %s.", list(r.Absent))
	}
	e.printf("")
}

func pick(paths []string, places []int) (picked []string) {
	for _, i := range places {
		picked = append(picked, paths[i])
	}
	return picked
}

// printRecent lists each side's last lines about the subject, always or only if one has a place in the code.
func (e *env) printRecent(m *desync.Mismatch, names [2]string, always bool) {
	const widest = 160
	var lines []string
	for side, recent := range m.Recent {
		if len(recent) > 0 {
			lines = append(lines, "", fmt.Sprintf("The last lines about %s in %s:", m.Name().In(text.English), names[side]))
		}
		for _, line := range recent {
			always = always || line.At != ""
			shown := string(text.Clip(line.Text, widest))
			if shown != line.Text {
				shown += "…"
			}
			lines = append(lines, strings.TrimRight(fmt.Sprintf("  %d  %s  %s", line.Number, shown, line.At), " "))
		}
	}
	if always {
		for _, line := range lines {
			e.printf("%s", line)
		}
	}
}

// printPlaces ends a report with the line of the game's code that wrote the difference.
func (e *env) printPlaces(m *desync.Mismatch, names [2]string) {
	var places []string
	for side, at := range m.At {
		if at != "" {
			places = append(places, fmt.Sprintf("%s (%s)", at, names[side]))
		}
	}
	if places != nil && m.At[0] == m.At[1] {
		places = m.At[:1]
	}
	if places != nil {
		e.printf("")
		e.printf("In the code: %s", strings.Join(places, " and "))
	}
}
