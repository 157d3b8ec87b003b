package viewer

import (
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

var warningTitles = map[unity.WarningKind]text.Phrase{
	unity.IgnoredSize:   text.WarnIgnoredSize,
	unity.Tilted:        text.WarnTilted,
	unity.OtherHeight:   text.WarnOtherHeight,
	unity.NegativeScale: text.WarnNegativeScale,
	unity.ZeroSize:      text.WarnZeroSize,
	unity.MissingPrefab: text.WarnMissingPrefab,
	unity.BinaryPrefab:  text.WarnBinaryPrefab,
	unity.ModelPrefab:   text.WarnModelPrefab,
	unity.Unplaced:      text.WarnUnplaced,
	unity.MeshCollider:  text.WarnMeshCollider,
	unity.Unsupported:   text.WarnUnsupported,
	unity.Spawn:         text.WarnSpawn,
}

// importFacts shows how a scene was read. Clicking a warning goes to its collider.
func (a *app) importFacts() {
	const mostWarnings = 200
	warnings := a.subject.warnings()
	if len(warnings) > 0 && a.ui.Section("warnings", a.say(text.Warnings, strconv.Itoa(len(warnings))), &a.panels.foldWarnings) {
		origins := a.subject.origins()
		for i, w := range warnings[:min(len(warnings), mostWarnings)] {
			entry, now := ui.Entry{Title: a.say(warningTitles[w.Kind]), Text: w.Message, Color: theme.Warning}, -1
			if w.Collider >= 0 {
				now = slices.Index(origins, w.Collider)
			}
			var id ui.ID
			if now >= 0 {
				id, entry.Chosen = ui.ID("warning."+strconv.Itoa(i)), slices.Contains(a.tool.Selected, now)
			}
			if a.ui.Entry(id, entry) {
				a.lookAt(now, w.Drawn)
			}
		}
		if more := len(warnings) - mostWarnings; more > 0 {
			a.ui.Paragraph(a.say(text.More, strconv.Itoa(more)), theme.Small, theme.Muted)
		}
	}
	a.subheading(a.say(text.Imported))
	a.ui.Paragraph(a.subject.scene.Summary.String(), theme.Small, theme.Muted)
}
