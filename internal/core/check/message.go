package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/physics"
)

// blind is how near a box the centre can be, at a corner, and still get no normal: 0.044.
const blind fixmath.Num = 45

// maxBlamed is the most colliders that a finding names.
const maxBlamed = 4

// tooFast reports whether one stride from a mere touch leaves the centre with nothing to push it back.
func (t *terrain) tooFast() bool {
	return t.level.Player.Solver == physics.Classic && t.stride > t.radius-blind
}

// describe returns the colliders to blame for f on the last step, and says what would mend it.
func (w *walker) describe(f fault, g gate) (blamed []int, message string) {
	if f == escape {
		return w.describeEscape(g)
	}
	blamed = w.blame(f)
	if len(blamed) == 0 { // a trap in the open
		return nil, "No key moves the body. Raise the speed or dt."
	}
	chief, others, all := w.names(blamed[:1]), w.names(blamed[1:]), w.names(blamed)
	switch f {
	case spawn:
		message = fmt.Sprintf("The body starts %s deep in %s. Move the spawn point or the collider at least that far.", length(w.size(f)), chief)
	case breach:
		message = fmt.Sprintf("The body's centre gets into %s%s. %s", chief, phrase(" beside ", others), w.mendDepth(blamed))
	case sink:
		message = fmt.Sprintf("The body sinks %s into %s%s. %s", length(w.size(f)), chief, phrase(" beside ", others), w.mendDepth(blamed))
	case trap:
		message = fmt.Sprintf("No key moves the body once it is against %s. Close the pocket, or widen it to more than %s.", all, length(2*w.reach))
	case throw:
		message = fmt.Sprintf("The C# library throws a null reference against %s: no normal opposes the input. "+
			"Keep the body from sinking here, or check for null after CalcMaxNormalAngle's search.", all)
	case jitter:
		message = fmt.Sprintf("The body shakes by %s against %s under a held key. %s", length(w.size(f)), all, w.mendShake(blamed))
	case snag:
		message = fmt.Sprintf("The body stops dead against %s, where it has room to slide on. %s", all, w.mendSnag(blamed))
	}
	return blamed, message
}

// blame lists the colliders that had a part in f on the last step, the chief one first.
func (w *walker) blame(f fault) (blamed []int) {
	add := func(indices ...int) {
		for _, i := range indices {
			if i != none && len(blamed) < maxBlamed && !slices.Contains(blamed, i) {
				blamed = append(blamed, i)
			}
		}
	}
	switch f {
	case spawn:
		return []int{w.nearest[0]}
	case trap:
		add(w.nearest[:]...)
		return blamed
	case breach:
		if add(w.hit); w.tooFast() {
			return blamed
		}
	case sink:
		add(w.nearest[0])
	case jitter:
		if w.alone >= shakeTicks {
			return []int{w.nearest[0]}
		}
	}
	for _, contact := range w.report.Contacts {
		add(contact.Collider)
	}
	if f == breach || f == sink { // what pushed the body in may have done so on an earlier tick
		add(w.shover)
	}
	if len(blamed) < 2 {
		earlier := w.survey(w.before)
		add(earlier.nearest[:]...)
	}
	return blamed
}

func (w *walker) describeEscape(g gate) ([]int, string) {
	if !g.found {
		return nil, "The body walks out of the level: nothing closes it in. Add walls, or use --allow escape if it is meant to be open."
	}
	blamed := []int{g.colliders[1], g.colliders[0]}
	return blamed, fmt.Sprintf("The body leaves the level through a gap of about %s between %s. Close the gap, or use --allow escape if it is meant to be open.",
		length(g.width), w.names(blamed))
}

// name quotes a collider's name, and gives its index too where the name stands for several.
func (t *terrain) name(index int) string {
	name, own := explain.Collider(t.level, index), t.level.Colliders[index].Name
	if own == "" {
		return name
	}
	for i := range t.level.Colliders {
		if i != index && t.level.Colliders[i].Name == own {
			return fmt.Sprintf("“%s” #%d", name, index)
		}
	}
	return "“" + name + "”"
}

// names lists colliders in a sentence.
func (t *terrain) names(indices []int) string {
	var names []string
	for _, i := range indices {
		names = append(names, t.name(i))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

func phrase(lead, text string) string {
	if text == "" {
		return ""
	}
	return lead + text
}

// length rounds a length for a sentence, to two decimals or to three if it is small.
func length(n fixmath.Num) string {
	thousandths := (n*1000 + fixmath.One/2) / fixmath.One
	if thousandths >= 100 {
		thousandths = (n*100 + fixmath.One/2) / fixmath.One * 10
	}
	return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%d.%03d", thousandths/1000, thousandths%1000), "0"), ".")
}
