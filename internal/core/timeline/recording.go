package timeline

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/internal/core/trouble"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// MaxTicks bounds a recording. One unit takes about 100 bytes a tick.
const MaxTicks = 10_000_000

// Stage is one revision of a level, with its world. It never changes.
type Stage struct {
	Level *levels.Level
	World *physics.World

	mutex   sync.Mutex
	landing *physics.Stage // keeps the floors that land has prepared
}

// NewStage builds the world of a level.
func NewStage(level *levels.Level) *Stage { return &Stage{Level: level, World: level.World()} }

// land is [physics.Stage.Land] among the colliders that are on in a match.
func (s *Stage) land(m *replay.Match, from fixmath.Vec, radius fixmath.Num, target fixmath.Vec) fixmath.Vec {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.landing == nil {
		s.landing = physics.NewStage(s.World)
	}
	for collider := range s.Level.Colliders {
		s.landing.Switch(collider, !m.IsOff(collider))
	}
	return s.landing.Land(from, radius, target)
}

// PlaysLike reports whether every line gives the same result on both levels.
func PlaysLike(a, b *levels.Level) bool {
	return a == b || a.Player == b.Player && slices.EqualFunc(a.Colliders, b.Colliders, func(x, y levels.Collider) bool { return x.Collider == y.Collider })
}

// source is the lines of a branch at one moment. It never changes.
type source struct {
	name string // of the file, for messages
	log  match.Log
	// revisions holds the levels whose colliders the lines count. The first is the one that a file was
	// recorded on. A line of the user's has no Line above 0, and counts those of revision −Line.
	revisions []*Stage
}

// standsOn reports whether a file's lines hold on a level as they were written. The units of a match have no use for
// its spawn point.
func (s *source) standsOn(level *levels.Level) bool {
	first, recorded := s.first(), s.revisions[0].Level
	if !first.Walk && recorded.Player.Position != level.Player.Position {
		recorded = new(*recorded)
		recorded.Player.Position = level.Player.Position
	}
	return first.Scale != 0 || PlaysLike(recorded, level)
}

// first returns the first line, which tells the scale of a log and whether it is an excerpt. Without lines it is zero.
func (s *source) first() (first replay.Event) {
	if s.log.Len() > 0 {
		for range s.log.At(0).Lines(&first) {
			break
		}
	}
	return first
}

func (s source) with(log match.Log) *source {
	s.log = log
	return &s
}

// rules say how lines are played.
type rules struct {
	stage       *Stage
	asLogged    int // on so many ticks units go where a file says; after them, where the solver takes them
	otherSolver bool
}

// request is all that a Recording follows from.
type request struct {
	source *source
	rules
	// beside is, for a ghost of the same lines, the rules of the recording that it is compared with.
	beside rules
}

func (q *request) playsSameLines() bool { return q.beside != rules{} }

// Recording is lines that have been played. It never changes, so goroutines may share it. Its ticks are
// those that have lines. They are counted from 1, and 0 is the moment before the first.
//
// It is kept in segments, each with a checkpoint at its start. So a seek plays one segment at most, and
// lines that are added or rolled back cost only the last segments.
type Recording struct {
	request
	indicesNow [][]int // for each revision, the index that each collider has now, or -1; nil if the same
	ticks      int
	segments   []*segment
	troubles   []Trouble
	err        error
}

// segment is a run of ticks.
type segment struct {
	first, last int
	start       checkpoint        // only ever cloned
	traces      map[string]*trace // of each unit, and under "" the marks of all lines
	spawns      []Spawn
	skills      []SkillStep
	troubles    []Trouble // that came to light on these ticks; a skill's may be of a tick before
}

// Spawn is a unit's arrival.
type Spawn struct{ Unit, Team string }

// SkillStep is a change of a unit's shown position by the game itself, such as one tick of a dash.
type SkillStep struct {
	Tick      int
	Unit, Why string
	From, To  fixmath.Vec
	Asked     fixmath.Vec // differs from To if the skill was landed elsewhere
}

// Trouble is something that went wrong for a unit.
type Trouble struct {
	trouble.Trouble
	At    int  // the tick, as the recording counts it
	Wrong bool // it is no finding of the judge's: the log begins to state other results than the solver gives
}

// MostTroubles is how many troubles a recording lists.
const MostTroubles = 10_000

// Len returns the number of ticks.
func (r *Recording) Len() int { return r.ticks }

// Err says why the ticks end before the lines do, or is nil.
func (r *Recording) Err() error { return r.err }

// Scale returns that of a game with its own solver, whose units always go where its log says, or else zero.
func (r *Recording) Scale() replay.Scale { return r.source.first().Scale }

// Stage returns the revision of the level that the lines were played on.
func (r *Recording) Stage() *Stage { return r.stage }

// Number returns the number that a tick has in its file.
func (r *Recording) Number(t int) int64 {
	if r.ticks == 0 {
		return int64(t)
	}
	nearest := min(max(t, 1), r.ticks)
	return r.source.log.At(nearest-1).Number + int64(t-nearest)
}

// TickOf returns the tick that has a number: for one without lines the last before it, and for one that
// the recording does not span its start or its end.
func (r *Recording) TickOf(number int64) (t int, spans bool) {
	return min(r.source.log.Search(number+1), r.ticks), r.Number(0) <= number && number <= r.Number(r.ticks)
}

// Troubles returns those of the ticks first to last, in order.
func (r *Recording) Troubles(first, last int) []Trouble {
	from := func(t int) int {
		return sort.Search(len(r.troubles), func(i int) bool { return r.troubles[i].At >= t })
	}
	return r.troubles[from(first):from(max(last+1, first))]
}

// Spawns yields every spawn in order.
func (r *Recording) Spawns(yield func(Spawn) bool) {
	for _, s := range r.segments {
		for _, spawn := range s.spawns {
			if !yield(spawn) {
				return
			}
		}
	}
}

// Skills returns the skills' steps of the ticks first to last.
func (r *Recording) Skills(first, last int) (skills []SkillStep) {
	for s := range r.segmentsOf(first, last) {
		for _, skill := range s.skills {
			if first <= skill.Tick && skill.Tick <= last {
				skills = append(skills, skill)
			}
		}
	}
	return skills
}

// has reports whether a unit ever spawns in a recording, which may be nil.
func (r *Recording) has(unit string) bool {
	if r == nil || unit == "" {
		return false
	}
	_, spawns := r.Course(unit).Find(0, 1, Spawned)
	return spawns
}

// segmentOf returns the place of the segment that holds tick t, or of the nearest.
func (r *Recording) segmentOf(t int) int {
	return max(sort.Search(len(r.segments), func(i int) bool { return r.segments[i].first > t })-1, 0)
}

func (r *Recording) segmentsOf(first, last int) iter.Seq[*segment] {
	return func(yield func(*segment) bool) {
		for _, s := range r.segments[r.segmentOf(first):] {
			if s.first > last || !yield(s) {
				return
			}
		}
	}
}

// resume returns the one of some recordings, any of which may be nil, that saves most of the work on a
// request, and the place of the segment from which to play. It returns nil if none helps.
func (q request) resume(earlier []*Recording) (best *Recording, segment int) {
	for _, r := range earlier {
		if r == nil || len(r.segments) == 0 || r.stage != q.stage || r.otherSolver != q.otherSolver || r.beside != q.beside || r.source.revisions[0] != q.source.revisions[0] {
			continue
		}
		shared := min(r.source.log.Shared(q.source.log), r.ticks)
		if r.asLogged != q.asLogged {
			shared = min(shared, r.asLogged, q.asLogged)
		}
		if at := r.segmentOf(shared); best == nil || r.segments[at].first > best.segments[segment].first {
			best, segment = r, at
		}
	}
	return best, segment
}

// cost returns about how many lines it takes to play a request, or at least limit.
func (q request) cost(earlier []*Recording, limit int) (lines int) {
	const usualLine = 40 // bytes
	from := 0
	if r, segment := q.resume(earlier); r != nil {
		from = r.segments[segment].first - 1
	}
	for i := from; i < q.source.log.Len() && lines < limit; i++ {
		lines += q.source.log.At(i).Size()/usualLine + 1
	}
	return lines
}

// play returns the recording of a request, and plays only what none of the earlier ones has. A ghost of
// the same lines needs the recording beside it. It stops early if ctx is cancelled.
func (q request) play(ctx context.Context, beside *Recording, earlier ...*Recording) *Recording {
	r := &Recording{request: q}
	var start *checkpoint
	if old, segment := q.resume(earlier); old != nil {
		r.segments, r.ticks, start = slices.Clone(old.segments[:segment]), old.segments[segment].first-1, &old.segments[segment].start
		if slices.Equal(old.source.revisions, q.source.revisions) {
			r.indicesNow = old.indicesNow
		}
	}
	for _, revision := range q.source.revisions[len(r.indicesNow):] {
		r.indicesNow = append(r.indicesNow, indicesNow(revision.Level, q.stage.Level))
	}
	p, last := r.playerAt(start), min(q.source.log.Len(), MaxTicks)
	for r.ticks < last && r.err == nil && ctx.Err() == nil {
		s, err := p.playSegment(r.ticks+1, last, beside)
		if err != nil { // once more, without what the bad tick has left behind
			p = r.playerAt(&s.start)
			s, _ = p.playSegment(s.first, s.last, beside)
		}
		r.segments, r.ticks, r.err = append(r.segments, s), s.last, err
	}
	if r.err == nil && q.source.log.Len() > MaxTicks {
		r.err = text.Msg("over the viewer's limit of {1} ticks, though verify and diff can read it", MaxTicks)
	}
	r.listTroubles(p.judge.Pending())
	return r
}

// indicesNow returns the index that each collider of an earlier revision has now, or -1.
func indicesNow(was, now *levels.Level) []int {
	if was == now {
		return nil
	}
	indices := slices.Repeat([]int{-1}, len(was.Colliders))
	for index, then := range document.Match(was, now) {
		if then >= 0 {
			indices[then] = index
		}
	}
	return indices
}

func (r *Recording) listTroubles(pending []trouble.Trouble) {
	for _, s := range r.segments {
		r.troubles = append(r.troubles, s.troubles[:min(len(s.troubles), MostTroubles-len(r.troubles))]...)
	}
	for _, found := range pending {
		r.troubles = append(r.troubles, r.counted(found))
	}
	slices.SortStableFunc(r.troubles, func(a, b Trouble) int { return cmp.Compare(a.At, b.At) })
}

func (r *Recording) counted(found trouble.Trouble) Trouble {
	return Trouble{Trouble: found, At: r.source.log.Search(found.Tick + 1)}
}

// playSegment plays ticks from first on, until they are worth a new checkpoint. After an error the segment
// ends with the last whole tick.
func (p *player) playSegment(first, last int, beside *Recording) (*segment, error) {
	s := &segment{first: first, last: first - 1, start: p.clone(), traces: map[string]*trace{"": {}}}
	units := p.match.Units()
	for _, u := range units {
		s.traces[u.Name] = &trace{points: []point{{tick: int32(s.last), position: narrow(u.Shown)}}}
	}
	// A checkpoint takes some 400 bytes for each unit. This keeps all of them smaller than the lines.
	for room := 4000 + 600*len(units); room > 0 && s.last < last; s.last++ {
		t := s.last + 1
		if err := p.playTick(t, func(step *step) { p.note(s, t, step) }); err != nil {
			return s, err
		}
		room -= p.source.log.At(t - 1).Size()
	}
	for unit, trace := range s.traces {
		trace.points = slices.Clone(trace.points) // without the spare room
		if p.playsSameLines() && unit != "" {
			s.markApart(trace, beside.Course(unit))
		}
	}
	return s, nil
}

// note adds a line of tick t to a segment.
func (p *player) note(s *segment, t int, step *step) {
	line := step.Line
	s.traces[""].add(point{tick: int32(t), mark: step.mark})
	for _, found := range step.troubles {
		s.troubles = append(s.troubles, p.counted(found))
	}
	if step.firstWrong {
		s.troubles = append(s.troubles, Trouble{trouble.Trouble{Tick: line.Number, Unit: line.Unit}, t, true})
	}
	if step.Slot < 0 {
		return
	}
	if s.traces[line.Unit] == nil {
		s.traces[line.Unit] = &trace{points: []point{{tick: int32(t - 1), position: narrow(step.Before.Shown), gone: true}}}
	}
	own, walked := s.traces[line.Unit], 0.0
	if step.Counted { // else the collider only follows a skill
		way := step.After.Body.Position.Sub(step.Solved.Start)
		walked = math.Hypot(way.X.Float64(), way.Z.Float64())
	}
	own.add(point{int32(t), narrow(step.After.Shown), float32(walked), step.mark, line.Kind == replay.KindGone})
	if dt := step.After.Body.DT; line.Kind == replay.KindSpawn || dt != step.Before.Body.DT && line.Kind != replay.KindGone {
		own.paces = append(own.paces, pace{t, dt})
	}
	switch line.Kind {
	case replay.KindSpawn:
		s.spawns = append(s.spawns, Spawn{line.Unit, line.Team})
	case replay.KindSkill:
		s.noteSkill(SkillStep{t, line.Unit, line.Name, step.Before.Shown, step.After.Shown, step.After.Shown})
	}
}

// noteSkill adds a skill's step. A landing is joined to the step that it lands, if that is of the same tick.
func (s *segment) noteSkill(step SkillStep) {
	if step.Why != replay.Landing {
		s.skills = append(s.skills, step)
		return
	}
	for i := len(s.skills) - 1; i >= 0 && s.skills[i].Tick == step.Tick; i-- {
		if s.skills[i].Unit == step.Unit {
			s.skills[i].To = step.To
			return
		}
	}
	step.Asked = step.From
	s.skills = append(s.skills, step)
}

// noticeable is how far apart two solvers must put a unit, since they round differently along any wall.
const noticeable = fixmath.One / 100

func noticeably(gap fixmath.Vec) bool { return max(gap.X.Abs(), gap.Z.Abs()) > noticeable }

// markApart marks the ticks on which a ghost's unit moves otherwise than its twin. Units that have parted
// stay apart, so what counts is a change of the gap between them.
func (s *segment) markApart(ghost *trace, twin Course) {
	var before fixmath.Vec
	all := s.traces[""]
	for i := range ghost.points {
		p := &ghost.points[i]
		theirs, there := twin.Position(int(p.tick))
		gap := widen(p.position).Sub(theirs)
		if p.mark&Teleport != 0 {
			before = fixmath.Vec{}
		}
		if there && int(p.tick) >= s.first && noticeably(gap.Sub(before)) {
			p.mark, ghost.marks, all.marks = p.mark|Apart, ghost.marks|Apart, all.marks|Apart
			all.points[all.after(int(p.tick))-1].mark |= Apart
		}
		if there {
			before = gap
		}
	}
}
