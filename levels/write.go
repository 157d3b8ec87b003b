package levels

import (
	"bytes"
	"fmt"

	"github.com/contactlens/contactlens/internal/base/leveltext"
)

// version is the newest version of the file that this package reads, and the one that it writes.
const version = 1

// Marshal returns the level as tidy YAML, one collider to a line, which [Parse] reads as the same
// level. It fails if the level is invalid, or if the file would pass a limit of Parse.
//
// What has no effect is not written: the numbers of the other shape, and a Yaw that does not give
// the box's axes.
func (l *Level) Marshal() ([]byte, error) {
	if err := l.Validate(); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s\nplayer: %s\n", leveltext.Join(l.head(), leveltext.Field.String, "\n"), leveltext.Flow(leveltext.Player(l.Player)))
	if len(l.Colliders) == 0 {
		out.WriteString("colliders: []\n")
	} else {
		out.WriteString("colliders:\n")
	}
	for i := range l.Colliders {
		out.WriteString("  - " + leveltext.Flow(l.Colliders[i].fields()) + "\n")
	}
	if err := checkLength(out.Len()); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// head returns the fields that stand before the player.
func (l *Level) head() []leveltext.Field {
	fields := []leveltext.Field{{Key: "version", Numbers: []string{fmt.Sprint(version)}}}
	if l.Name != "" {
		fields = append(fields, leveltext.Text("name", l.Name))
	}
	return append(fields, leveltext.Number("dt", l.Player.DT), leveltext.Text("solver", l.Player.Solver.String()))
}

func (c *Collider) fields() []leveltext.Field {
	return leveltext.Collider(&c.Collider, c.Name, c.Path, c.Yaw)
}
