package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// Files that change or grow are polled. That works on network drives, with any editor's way of saving, and for
// files that do not exist yet, and it holds no handle that could stand in another program's way on Windows.
const (
	watchEvery  = 50 * time.Millisecond
	followEvery = 15 * time.Millisecond
)

// stamp is what a poll compares to see that a file has changed. It is zero for a missing file.
type stamp struct{ size, modified int64 }

func stampOf(info fs.FileInfo) stamp { return stamp{info.Size(), info.ModTime().UnixNano()} }

// Watch calls changed, from any goroutine, after one of the files was written, replaced, created or removed,
// until ctx ends. It waits for one poll with no change, since a save can take several writes.
func (s *Store) Watch(ctx context.Context, paths []string, changed func()) {
	stamps := func() []stamp {
		all := make([]stamp, len(paths))
		for i, path := range paths {
			if info, err := s.files.Stat(path); err == nil {
				all[i] = stampOf(info)
			}
		}
		return all
	}
	last, unreported := stamps(), false
	s.files.Poll(ctx, watchEvery, func() {
		if now := stamps(); !slices.Equal(now, last) {
			last, unreported = now, true
		} else if unreported {
			unreported = false
			changed()
		}
	})
}

// ErrRestarted is within the error that ends the reading of a followed file in which another game has
// begun: what was read is no longer there, or a new header has come after it.
var ErrRestarted error = text.Msg("another game has begun in the file")

var errGzipped error = text.Msg("a gzipped pipe cannot be followed: unpack it on its way")

// Tail is how a followed file ends for now.
type Tail struct {
	HalfLine bool // a line has been begun, and waits for its end
	Missing  bool // the file cannot be opened
}

// FollowRecording is [Store.OpenRecording] for a file that is still being written. Where that would meet
// the end of the file, a read waits, until ctx ends or the recording is closed, and then fails with the
// context's error. So does this call, for the first line, also of a file that its folder does not hold yet.
// A pipe, a gzipped file and the built-in match end with io.EOF. So does a file, after all that it holds by then, if ctx is
// cancelled with the cause io.EOF.
//
// Unless it is nil, idle is called before such a wait, on the goroutine that reads, if anything has changed
// since its last call. Every whole line has been returned by then. A last line that is a whole object counts
// without its line end.
//
// Of several games in a file, the last is read. After [ErrRestarted], call this again.
func (s *Store) FollowRecording(ctx context.Context, path string, level *levels.Level, o Overrides, idle func(Tail)) (*Recording, error) {
	if _, ok := s.builtin(path); ok || s.IsBuiltinMatch(path) {
		return s.OpenRecording(path, level, o)
	}
	for {
		f, err := s.follow(ctx, path, idle)
		if err != nil {
			return nil, err
		}
		recording, err := startRecording(path, f, level, o)
		if f.notALog == errGzipped && !f.isPipe {
			return s.OpenRecording(path, level, o)
		} else if f.notALog != nil {
			return nil, f.notALog
		}
		if !errors.Is(err, ErrRestarted) {
			return recording, err
		}
	}
}

// WatchRestart returns a function that waits until another game begins in a file, and then returns [ErrRestarted],
// or until ctx ends. It returns nil for a pipe, and for a file that cannot be read.
func (s *Store) WatchRestart(ctx context.Context, path string) (await func() error) {
	if s.IsPipe(path) || s.Exists(path) && !s.IsFile(path) {
		return nil
	}
	f, err := s.follow(ctx, path, nil)
	if err != nil {
		return nil
	}
	return func() error {
		defer f.Close()
		_, err := io.Copy(io.Discard, f)
		return err
	}
}

// follower reads one game of a growing log as UTF-8, and holds back a line until it is whole. The lines of
// earlier games read as blank, so that every line keeps its number.
type follower struct {
	ctx     context.Context
	stop    context.CancelFunc
	path    string
	fetch   func() ([]byte, error) // the next bytes, or none yet; fs.ErrNotExist if the file cannot be opened
	wake    chan struct{}          // a fetch is worth trying again
	isPipe  bool                   // it cannot be read again, and so holds one game
	notALog error                  // why the first bytes are of another kind of file

	decoder  io.WriteCloser // writes to half; nil before the first bytes
	half     bytes.Buffer   // the line that has no end yet
	endOwed  bool           // the last line was a whole object, and was passed on before its end came
	begun    bool           // the present game has had a line that is not blank
	oldGames int            // how many games are still to be passed over
	ready    bytes.Buffer   // the lines that Read has still to return
	err      error          // what it returns after them

	idle     func(Tail)
	missing  bool
	reported *Tail // to idle, or nil if lines have come since
}

func (s *Store) follow(ctx context.Context, path string, idle func(Tail)) (*follower, error) {
	info, err := s.files.Stat(path)
	isPipe := err == nil && !info.IsDir() && !info.Mode().IsRegular()
	if err == nil && !isPipe {
		_, err = s.readUpTo(path, 0)
	}
	if awaited := errors.Is(err, fs.ErrNotExist) && s.IsFolder(filepath.Dir(path)); err != nil && !awaited {
		return nil, s.cannotRead(path, err)
	}
	f := &follower{path: path, wake: make(chan struct{}, 1), isPipe: isPipe, idle: idle}
	f.ctx, f.stop = context.WithCancel(ctx)
	wake := func() {
		select {
		case f.wake <- struct{}{}:
		default:
		}
	}
	if isPipe {
		f.fetch = s.readPipe(f.ctx, path, wake)
		return f, nil
	}
	s.files.Poll(f.ctx, followEvery, wake)
	f.fetch, f.oldGames = (&growingFile{files: s.files, path: path}).fetch, s.countOldGames(f.ctx, path)
	return f, nil
}

// countOldGames returns how many headers a file holds below its first line.
func (s *Store) countOldGames(ctx context.Context, path string) int {
	f := &follower{ctx: ctx, path: path, oldGames: math.MaxInt, fetch: (&growingFile{files: s.files, path: path}).fetch}
	for f.err == nil && ctx.Err() == nil && f.advance() {
		f.ready.Reset()
	}
	return math.MaxInt - f.oldGames
}

func (f *follower) Close() error {
	f.stop()
	return nil
}

func (f *follower) Read(p []byte) (int, error) {
	for f.ready.Len() == 0 {
		if f.err == nil && !f.finishing() {
			f.err = f.ctx.Err()
		}
		if f.err != nil {
			return 0, f.err
		}
		if !f.advance() {
			f.wait()
		}
	}
	return f.ready.Read(p)
}

// finishing reports whether the present end of the file is to be its last.
func (f *follower) finishing() bool { return f.decoder != nil && context.Cause(f.ctx) == io.EOF }

const (
	padding  = " \t\x00" // may follow a line's object. A crash can leave zeros
	lineEnds = "\r\n"
)

// advance fetches once, and reports whether that brought anything.
func (f *follower) advance() bool {
	finishing := f.finishing()
	data, err := f.fetch()
	if f.missing = err == fs.ErrNotExist; f.missing {
		err = nil
	}
	if finishing && len(data) == 0 && err == nil {
		err = io.EOF
	}
	if f.decoder == nil && len(data) > 0 {
		f.decoder = transform.NewWriter(&f.half, unicode.BOMOverride(transform.Nop))
		f.notALog = refuseOtherKind(f.path, data[:min(len(data), headBytes)])
		if replay.IsGzip(data) {
			f.notALog = errGzipped
		}
		err = f.notALog
	}
	switch f.err = err; {
	case err == io.EOF && f.decoder != nil:
		f.decoder.Close()
		f.pass(f.half.Len())
	case err != nil:
	case len(data) > 0:
		held := f.half.Len()
		_, f.err = f.decoder.Write(data)
		if end := bytes.LastIndexAny(f.half.Bytes()[held:], lineEnds); end >= 0 {
			f.pass(held + end + 1)
		} else if f.half.Len() > limits.LineBytes {
			f.pass(f.half.Len()) // for the reader to refuse
		}
	case !f.endOwed && isObject(f.half.Bytes()):
		f.half.WriteByte('\r') // the reader takes an LF that follows as part of this line end
		f.pass(f.half.Len())
		f.endOwed = true
	default:
		return false
	}
	return true
}

// pass makes the first n bytes of the decoded text ready, up to the next game.
func (f *follower) pass(n int) {
	lines := f.half.Next(n)
	f.reported = nil
	if f.endOwed {
		f.endOwed, lines = false, bytes.TrimLeft(lines, padding)
		if rest := lineAt(lines, 0); len(rest) > 0 && f.oldGames == 0 && (f.isPipe || findHeader(rest) < 0) {
			f.err = text.Msg("expected {1}, found {2}", text.Phrase("the end of the line"), text.QuoteUpTo(rest[:min(len(rest), 80)], 20))
			return
		}
		lines = bytes.TrimPrefix(lines, []byte("\r"))
	}
	for len(lines) > 0 {
		next := f.nextGame(lines)
		game := lines[:next]
		if f.oldGames > 0 {
			blank(game)
		}
		if next < len(lines) { // a game that crashed can leave part of a line before the header
			game = game[:bytes.LastIndexAny(game, lineEnds)+1]
		}
		f.ready.Write(game)
		if next == len(lines) {
			return
		}
		if f.oldGames == 0 {
			f.err = ErrRestarted
			return
		}
		lines, f.oldGames, f.begun = lines[next:], f.oldGames-1, false
	}
}

// nextGame returns where the next game's header begins, or len(lines).
func (f *follower) nextGame(lines []byte) int {
	from := len(lines) - len(bytes.TrimLeft(lines, padding+lineEnds))
	if f.isPipe || from == len(lines) {
		return len(lines)
	}
	if !f.begun { // the game's own header is passed over by its first byte
		f.begun, from = true, from+1
	}
	if at := findHeader(lines[from:]); at >= 0 {
		return from + at
	}
	return len(lines)
}

// wait reports the end of the file, and waits for more.
func (f *follower) wait() {
	if f.oldGames > 0 { // they were there when they were counted
		f.err = ErrRestarted
		return
	}
	tail := Tail{HalfLine: len(bytes.TrimLeft(f.half.Bytes(), padding)) > 0, Missing: f.missing}
	if f.idle != nil && (f.reported == nil || *f.reported != tail) {
		f.idle(tail)
	}
	f.reported = &tail
	select {
	case <-f.ctx.Done():
	case <-f.wake:
	}
}

// blank overwrites all but the line ends with spaces.
func blank(lines []byte) {
	for i, c := range lines {
		if c != '\r' && c != '\n' {
			lines[i] = ' '
		}
	}
}

// lineAt returns the text from an offset to the next line end.
func lineAt(lines []byte, offset int) []byte {
	if end := bytes.IndexAny(lines[offset:], lineEnds); end >= 0 {
		return lines[offset : offset+end]
	}
	return lines[offset:]
}

func isObject(line []byte) bool {
	line = bytes.Trim(line, padding)
	return bytes.HasPrefix(line, []byte("{")) && bytes.HasSuffix(line, []byte("}")) && json.Valid(line)
}

var headerKey = regexp.MustCompile(`(?i)(\{\s*)?"contactlens"\s*:`)

// findHeader returns where the first header in whole lines begins, or −1. It may begin within a line, after
// what a game that crashed had written of it.
func findHeader(lines []byte) int {
	has := func(s string) bool { return bytes.Contains(lines, []byte(s)) }
	if !has(`lens"`) && !has(`Lens"`) && !has(`LENS"`) { // far quicker than the expression
		return -1
	}
	for _, key := range headerKey.FindAllIndex(lines, -1) {
		for _, start := range []int{bytes.LastIndexAny(lines[:key[0]], lineEnds) + 1, key[0]} {
			var header struct{ Contactlens *int }
			if json.Unmarshal(bytes.TrimRight(lineAt(lines, start), padding), &header) == nil && header.Contactlens != nil {
				return start
			}
		}
	}
	return -1
}

const blockBytes = 1 << 16

// growingFile reads a regular file as it grows, and fails with [ErrRestarted] once the bytes that it has
// returned are no longer there. It goes by content, since a file that is emptied and written again between
// two polls keeps its identity and may have grown. The file is open only during a fetch, so each one finds
// whatever has the name by then.
type growingFile struct {
	files  FileSystem
	path   string
	offset int64    // how much has been returned
	sums   []uint32 // the checksum of each block of that

	seen      stamp // as of the last fetch
	atEnd     bool  // the last fetch found nothing new
	unchecked int   // how many blocks are still to be read again since the file last changed
	checking  int   // the next of them

	fresh, old [blockBytes]byte
}

// fetch returns bytes that are valid until the next call.
func (g *growingFile) fetch() ([]byte, error) {
	file, err := g.files.Open(g.path)
	if err != nil {
		return nil, fs.ErrNotExist // Windows refuses a file that is being replaced with errors of several sorts
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	in, seekable := file.(io.ReaderAt)
	if !seekable || info.Size() < g.offset {
		return nil, ErrRestarted
	}
	if now := stampOf(info); now != g.seen {
		g.seen, g.unchecked = now, len(g.sums)
	}
	n, err := in.ReadAt(g.fresh[:blockBytes-g.offset%blockBytes], g.offset)
	if err != nil && err != io.EOF {
		return nil, withoutPath(err)
	}
	// The old bytes are checked after the new ones are read, or a restart could slip in between.
	if n > 0 && !(g.holds(in, len(g.sums)-1) && g.holds(in, len(g.sums)-2)) || g.atEnd && !g.holdsNextBlocks(in) {
		return nil, ErrRestarted
	}
	if g.atEnd = n == 0; !g.atEnd {
		if g.offset%blockBytes == 0 {
			g.sums = append(g.sums, 0)
		}
		last := &g.sums[len(g.sums)-1]
		*last, g.offset = crc32.Update(*last, crc32.IEEETable, g.fresh[:n]), g.offset+int64(n)
	}
	return g.fresh[:n], nil
}

// holds reports whether a block is as it was returned.
func (g *growingFile) holds(in io.ReaderAt, block int) bool {
	if block < 0 {
		return true
	}
	start := int64(block) * blockBytes
	data := g.old[:min(blockBytes, g.offset-start)]
	n, _ := in.ReadAt(data, start)
	return n == len(data) && crc32.ChecksumIEEE(data) == g.sums[block]
}

// holdsNextBlocks checks a few blocks in turn, so that a poll costs little and yet a change anywhere is found.
// It checks one even of a file that looks unchanged, since a file system's clock may be coarse.
func (g *growingFile) holdsNextBlocks(in io.ReaderAt) bool {
	const most = 16
	for range min(max(g.unchecked, 1), most, len(g.sums)) {
		if !g.holds(in, g.checking) {
			return false
		}
		g.unchecked, g.checking = g.unchecked-1, (g.checking+1)%len(g.sums)
	}
	return true
}

// readPipe reads on a goroutine of its own, since such a read cannot be given up. The fetches end with io.EOF.
func (s *Store) readPipe(ctx context.Context, path string, wake func()) (fetch func() ([]byte, error)) {
	chunks := make(chan []byte, 4)
	var end error // set before chunks is closed
	go func() {
		defer wake()
		defer close(chunks)
		var file fs.File
		if file, end = s.files.Open(path); end != nil { // it waits for a writer
			return
		}
		defer file.Close()
		for buffer, n := make([]byte, blockBytes), 0; end == nil; wake() {
			n, end = file.Read(buffer)
			select {
			case chunks <- bytes.Clone(buffer[:n]):
			case <-ctx.Done():
				end = context.Cause(ctx)
			}
		}
	}()
	return func() ([]byte, error) {
		for {
			select {
			case data, open := <-chunks:
				if !open {
					return nil, withoutPath(end)
				}
				if len(data) > 0 {
					return data, nil
				}
			default:
				return nil, nil
			}
		}
	}
}
