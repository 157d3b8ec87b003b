package apply

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
)

// Action is what a change does.
type Action string

// The actions.
const (
	Edit   Action = "Change" // give an object a new Transform, a new name, or both
	Add    Action = "Add"    // create an object with a new collider component
	Remove Action = "Remove" // remove a collider component
)

// Transform holds the three rows of Unity's inspector, all local. Rotation is in degrees.
type Transform struct{ Position, Rotation, Scale scenegraph.Vec }

// Change is one step toward a scene that imports as the edited level.
type Change struct {
	Action Action
	// Path is the object's place in the hierarchy before any change, or the place of a new one.
	Path string
	// Of is how many objects have that path, and Nth which of them is meant, from 1 at the top of
	// the Hierarchy window.
	Nth, Of int
	// Component is the collider's class, with its number if the object has several of that class.
	// It is empty for the player.
	Component string
	// Collider is an index into the edited level's colliders, or -1.
	Collider int
	// NewName is empty unless the object is renamed.
	NewName  string
	Old, New Transform
	// Effects is all else that changes with the object: what is on it, and what is below it.
	Effects []Row
	Notes   []text.Arg
	// Doubts are guesses that the change does harm, which the user may overrule.
	Doubts []text.Arg
	// Refusal is nil unless the scene cannot express the change, and then says why.
	Refusal text.Arg

	oldName        string
	object         scenegraph.Index // in the planner's copy of the scene
	component      scenegraph.Index // the one to remove
	moves          bool             // the Transform changes
	colliderFields []colliderField
}

// Row is one thing that changes, as a line of a table. Its texts are safe to print.
type Row struct {
	Below    string // the path from the change's object to the one that is meant, or "" for that object itself
	What     text.Arg
	Old, New string // either or both may be empty
}

// Rows returns what changes on the object itself, as the inspector shows it, and then the effects.
func (c Change) Rows() (rows []Row) {
	add := func(what text.Arg, old, new string) {
		if old != new {
			rows = append(rows, Row{"", what, old, new})
		}
	}
	switch c.Action {
	case Add:
		rows = append(rows, Row{What: text.Msg("New object with a {1}", c.Component)})
	case Remove:
		rows = append(rows, Row{What: text.Msg("Remove the {1}", c.Component)})
	}
	if c.NewName != "" {
		add(text.Phrase("Name"), text.Escape(c.oldName), text.Escape(c.NewName))
	}
	for _, row := range c.transformRows() {
		old := formatPoint(row.old[:])
		if c.Action == Add {
			old = ""
		}
		add(row.label, old, formatPoint(row.new[:]))
	}
	for _, f := range c.colliderFields {
		add(text.Verbatim(f.label()), formatPoint(f.old), formatPoint(f.new))
	}
	return append(rows, c.Effects...)
}

type transformRow struct {
	label    text.Phrase
	old, new scenegraph.Vec
}

func (c Change) transformRows() []transformRow {
	return []transformRow{{"Position", c.Old.Position, c.New.Position}, {"Rotation", c.Old.Rotation, c.New.Rotation}, {"Scale", c.Old.Scale, c.New.Scale}}
}

// numberSamePaths fills in Nth and Of, in one pass over the scene for all changes together.
func (p *planner) numberSamePaths() {
	if len(p.changes) == 0 {
		return
	}
	type step struct {
		parent scenegraph.Index // the number of the parent's path
		name   string
	}
	s := p.Scene
	numbers, counts := map[step]scenegraph.Index{}, []int{}
	path, nth := make([]scenegraph.Index, len(s.Objects)), make([]int, len(s.Objects))
	for _, i := range s.Order {
		key := step{scenegraph.None, s.Objects[i].Name}
		if parent := s.Objects[i].Parent; parent != scenegraph.None {
			key.parent = path[parent]
		}
		number, known := numbers[key]
		if !known {
			number, counts = scenegraph.Index(len(counts)), append(counts, 0)
			numbers[key] = number
		}
		counts[number]++
		path[i], nth[i] = number, counts[number]
	}
	for n := range p.changes {
		if c := &p.changes[n]; c.Action != Add {
			c.Nth, c.Of = nth[c.object], counts[path[c.object]]
		}
	}
}

// In returns the change as a few lines for a designer, without a final line end.
func (c Change) In(l text.Lang) string {
	lines := []string{c.heading().In(l)}
	width := utf8.RuneCountInString(text.Phrase("Position").In(l)) + 1 // no label is longer
	addRow := func(label text.Phrase, value string) {
		lines = append(lines, fmt.Sprintf("  %-*s %s", width, label.In(l), value))
	}
	if c.NewName != "" {
		addRow("Name", "→ "+c.NewName)
	}
	for _, row := range c.transformRows() {
		switch {
		case c.Action == Remove:
		case c.Action == Add:
			addRow(row.label, formatAxes(row.new))
		case row.old == row.new:
			addRow(row.label, l.Say("{1}  (unchanged)", formatAxes(row.old)))
		default:
			addRow(row.label, formatAxes(row.old)+"  →  "+formatAxes(row.new))
		}
	}
	for _, f := range c.colliderFields {
		lines = append(lines, fmt.Sprintf("  %s  %s  →  %s", f.label(), formatPoint(f.old), formatPoint(f.new)))
	}
	for _, e := range c.Effects {
		lines = append(lines, "  "+l.Say("Also {1}: {2}", strings.TrimSuffix(c.Path+"/"+e.Below, "/"), e.What)+"  "+e.Old+"  →  "+e.New)
	}
	for _, doubt := range c.Doubts {
		lines = append(lines, "  "+l.Say("Take care: {1}.", doubt))
	}
	for _, note := range c.Notes {
		lines = append(lines, "  "+text.Msg("Note: {1}", note).In(l))
	}
	if c.Refusal != nil {
		lines = append(lines, "  "+text.Msg("This cannot be applied: {1}.", c.Refusal).In(l))
	}
	for i := range lines {
		lines[i] = text.Escape(lines[i])
	}
	return strings.Join(lines, "\n")
}

func (c Change) String() string { return c.In(text.English) }

func (c Change) where() text.Arg {
	path := text.Verbatim(text.Escape(c.Path))
	if c.Of > 1 {
		return text.Msg("{1} (number {2} of the {3} with this path, from the top)", path, c.Nth, c.Of)
	}
	return path
}

func (c Change) refused(why text.Arg) text.Arg { return text.Msg(text.Labelled, c.where(), why) }

// Object returns the path, safe to print. One that several objects have is numbered as for --root.
func (c Change) Object() string {
	if c.Of > 1 {
		return fmt.Sprintf("%s[%d]", text.Escape(c.Path), c.Nth)
	}
	return text.Escape(c.Path)
}

func (c Change) heading() text.Arg {
	where := c.where()
	switch c.Action {
	case Add:
		return text.Msg("Add {1}: an empty object, last among its siblings, with a {2} of the default size", where, c.Component)
	case Remove:
		return text.Msg("Remove the {1} from {2}", c.Component, where)
	}
	return text.Msg("Change {1}", where)
}

// formatAxes spells a vector as the inspector labels it.
func formatAxes(u scenegraph.Vec) string {
	return fmt.Sprintf("X %s  Y %s  Z %s", formatFloat(u[0]), formatFloat(u[1]), formatFloat(u[2]))
}

// formatPoint spells numbers briefly, but more finely than a raw unit.
func formatPoint(values []float32) string {
	parts := make([]string, len(values))
	for i, value := range values {
		parts[i] = formatFloat(rounded(value, 4))
	}
	return strings.Join(parts, ", ")
}
