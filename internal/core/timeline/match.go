package timeline

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sort"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// Match is what has been worked out of the log of a match, on one revision of the level. It never
// changes. Its ticks are those that have lines.
//
// It is kept in chapters, each of which can be played from its own start. So a seek plays one chapter
// at most, and a log that grows or rolls back costs only its last chapters.
type Match struct {
	stage    *Stage
	source   source
	ticks    int
	chapters []*chapter
	troubles []Incident
	err      error
}

// source is the lines of a match.
type source struct {
	name string // of the file, for messages
	log  match.Log
	// revisions holds the levels whose colliders the switches count. A line of the file counts those of
	// the first. A line of the user's has no Line above 0, and counts those of revision −Line.
	revisions []*levels.Level
}

// chapter is a run of ticks.
type chapter struct {
	first, last int
	start       *cast             // before the first tick; only ever cloned
	traces      map[string]*trace // of each unit, and under "" the marks of all lines
	leaps       []Leap
	spawns      []Incident
	troubles    []Incident
}

// trace is the ticks of a chapter in which a unit had lines, after a point for where it began.
type trace struct {
	points []point
	marks  Mark // of all of them
}

type point struct {
	tick     int32
	position [3]int32
	mark     Mark
	gone     bool
}

// after returns the place of the first point after tick t.
func (t *trace) after(tick int) int {
	return sort.Search(len(t.points), func(i int) bool { return int(t.points[i].tick) > tick })
}

// Incident is something that happened to a unit.
type Incident struct {
	Tick  int
	Unit  string
	Team  string
	Mark  Mark        // Spawned, or one of Trouble
	Badge text.Phrase // what the trouble is
	Why   string      // the skill of a mishap
}

// MostTroubles is how many troubles a match lists.
const MostTroubles = 2000

// Err says why the ticks end before the log does, or is nil.
func (m *Match) Err() error { return m.err }

// Stage returns the revision of the level that the match was played on.
func (m *Match) Stage() *Stage { return m.stage }

// Troubles returns the first troubles in order. Of a run of flagged or wrong moves it has the first.
func (m *Match) Troubles() []Incident { return m.troubles }

// Spawns yields every spawn in order.
func (m *Match) Spawns(yield func(Incident) bool) {
	for _, c := range m.chapters {
		for _, spawn := range c.spawns {
			if !yield(spawn) {
				return
			}
		}
	}
}

// has reports whether a unit ever spawns in a match, which may be nil.
func (m *Match) has(unit string) bool {
	if m == nil || unit == "" {
		return false
	}
	_, spawns := m.Course(unit).Find(0, 1, Spawned)
	return spawns
}

// chapterOf returns the place of the chapter that holds tick t, or of the nearest.
func (m *Match) chapterOf(t int) int {
	return max(sort.Search(len(m.chapters), func(i int) bool { return m.chapters[i].first > t })-1, 0)
}

// kept returns the chapters that still hold for other lines or another stage. Whether a dash ends in a
// wall depends on the tick after it, so a chapter must not touch the first tick that differs.
func (m *Match) kept(src source, stage *Stage) []*chapter {
	if stage != m.stage {
		return nil
	}
	shared := min(m.source.log.Shared(src.log), m.ticks)
	return m.chapters[:min(m.chapterOf(shared), len(m.chapters))]
}

// cost returns about how many lines extended would play, or at least limit.
func (m *Match) cost(src source, stage *Stage, limit int) (lines int) {
	const usualLine = 40 // bytes
	from := 0
	if kept := m.kept(src, stage); len(kept) > 0 {
		from = kept[len(kept)-1].last
	}
	for i := from; i < src.log.Len() && lines < limit; i++ {
		lines += src.log.At(i).Size()/usualLine + 1
	}
	return lines
}

// extended returns the match of other lines on a stage, and plays only what m has not. It stops early
// if ctx is cancelled.
func (m *Match) extended(ctx context.Context, src source, stage *Stage) *Match {
	next := &Match{stage: stage, source: src, chapters: slices.Clone(m.kept(src, stage))}
	var start *cast
	if kept := len(next.chapters); stage == m.stage && kept < len(m.chapters) {
		start, next.ticks = m.chapters[kept].start, m.chapters[kept].first-1
	} else {
		start = &cast{match: replay.NewMatch(stage.Level)}
	}
	p := next.playerFrom(start)
	for next.ticks < min(src.log.Len(), MaxTicks) && next.err == nil && ctx.Err() == nil {
		var c *chapter
		c, next.err = p.chapter(next.ticks + 1)
		next.chapters, next.ticks = append(next.chapters, c), c.last
	}
	if next.err == nil && src.log.Len() > MaxTicks {
		next.err = text.Msg("over the viewer's limit of {1} ticks or 1 GB, though verify and diff can read it", MaxTicks)
	}
	for _, c := range next.chapters {
		next.troubles = append(next.troubles, c.troubles[:min(len(c.troubles), MostTroubles-len(next.troubles))]...)
	}
	return next
}

// WriteLog writes the match with its level. The user's lines get the solver's results.
func (m *Match) WriteLog(out io.Writer) error {
	writer, err := replay.NewMatchWriter(out, m.stage.Level)
	if err != nil {
		return err
	}
	p := m.playerFrom(&cast{match: replay.NewMatch(m.stage.Level)})
	for t := 1; t <= m.ticks && err == nil; t++ {
		_ = p.tick(t, func(d *deed) { // its errors lie past the last tick
			line := d.line
			if !d.stated() {
				line = &d.solved
			}
			err = cmp.Or(err, writer.WriteEvent(line))
		})
	}
	return cmp.Or(err, writer.Flush())
}
