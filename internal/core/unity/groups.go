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
	{Kind: MissingPrefab, name: text.WarnMissingPrefab},
	{Kind: BinaryPrefab, name: text.WarnBinaryPrefab},
	{Kind: Unplaced, name: text.WarnUnplaced},
	{Kind: ScriptCollider, name: text.WarnScriptCollider},
	{Kind: MeshCollider, name: text.WarnMeshCollider},
	{Kind: ModelPrefab, name: text.WarnModelPrefab},
	{Kind: Unsupported, name: text.WarnUnsupported},
	{Kind: SameGUID, name: text.WarnSameGUID},
	{Kind: ModelDefault, name: text.WarnModelDefault},
	{Kind: Spawn, name: text.WarnSpawn},
	{Kind: ZeroSize, name: text.WarnZeroSize},
	{Kind: NegativeScale, name: text.WarnNegativeScale},
	{Kind: IgnoredSize, name: text.WarnIgnoredSize},
	{Kind: Tilted, name: text.WarnTilted},
	{Kind: OtherHeight, name: text.WarnOtherHeight},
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
	return text.UnityGroup.With(g.name, text.Int(len(g.Warnings)))
}

// In returns the group as one line: its only warning, or its title and the first.
func (g Group) In(l text.Lang) string {
	if len(g.Warnings) == 1 {
		return g.Warnings[0].In(l)
	}
	return text.UnityGroupSuchAs.With(g.Title(), g.Warnings[0]).In(l)
}
