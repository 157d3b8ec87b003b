package unity

import (
	"github.com/contactlens/contactlens/internal/base/text"
)

// Group is the warnings of one kind, of which there is at least one.
type Group struct {
	Kind     WarningKind
	Warnings []Warning
	name     text.Phrase
}

// causes lists the kinds from the gravest: what is missing from the level, what may be wrong in it, and
// then what is as the game has it but not as it looks.
var causes = []Group{
	{Kind: MissingPrefab, name: "Missing prefab"},
	{Kind: BinaryPrefab, name: "Binary prefab"},
	{Kind: Unplaced, name: "Cannot be placed"},
	{Kind: ScriptCollider, name: "Collider in a script"},
	{Kind: MeshCollider, name: "Mesh collider"},
	{Kind: ModelPrefab, name: "Model prefab"},
	{Kind: Unsupported, name: "Unsupported collider"},
	{Kind: SameGUID, name: "Prefabs with one GUID"},
	{Kind: ModelDefault, name: "Default taken for a model"},
	{Kind: Spawn, name: "Doubtful spawn point"},
	{Kind: ZeroSize, name: "Zero size"},
	{Kind: NegativeScale, name: "Negative scale"},
	{Kind: IgnoredSize, name: "The game ignores this size"},
	{Kind: Tilted, name: "Not upright"},
	{Kind: OtherHeight, name: "At another height"},
}

func groupWarnings(warnings []Warning) (groups []Group) {
	byKind := map[WarningKind][]Warning{}
	for _, w := range warnings {
		byKind[w.Kind] = append(byKind[w.Kind], w)
	}
	for _, g := range causes {
		g.Warnings = byKind[g.Kind]
		if g.Warnings != nil {
			groups = append(groups, g)
		}
	}
	return groups
}

// Title names the cause, with the count if that is more than one.
func (g Group) Title() text.Arg {
	if len(g.Warnings) == 1 {
		return g.name
	}
	return text.Msg("{1} ({2}){#count}", g.name, len(g.Warnings))
}

// In returns the group as one line: its only warning, or its title and the first.
func (g Group) In(l text.Lang) string {
	if len(g.Warnings) == 1 {
		return g.Warnings[0].In(l)
	}
	return text.Msg("{1}, such as {2}", g.Title(), g.Warnings[0]).In(l)
}
