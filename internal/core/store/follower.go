package store

import (
	"bytes"
	"context"
	"io"

	"github.com/contactlens/contactlens/internal/base/text"
)

// follower reads the whole lines of one game in a growing log. Those of earlier games read as blank, so
// that every line keeps its number.
type follower struct {
	ctx    context.Context
	stop   context.CancelFunc
	path   string
	source growth
	file   *growingFile // the source, unless that is a pipe, which cannot be read again and so holds one game
	lines  *wholeLines
	idle   func(Tail)

	ready    bytes.Buffer // the lines that Read has still to return
	err      error        // what it returns after them
	refusal  error        // why the file is no recording at all
	sniffed  bool         // its first bytes have been looked at
	begun    bool         // the present game has had a line that is not blank
	oldGames int          // how many games are still to be passed over
	early    int          // how much of the unfinished line was a whole object, and has been accepted
	told     *Tail        // the last call of idle, or nil if lines have come since
}

var lineEnd = []byte("\n")

func (f *follower) Close() error {
	f.stop()
	return nil
}

func (f *follower) Read(p []byte) (int, error) {
	for f.ready.Len() == 0 {
		if f.err == nil {
			f.err = f.ctx.Err()
		}
		if f.err != nil {
			return 0, f.err
		}
		if !f.advance() {
			f.rest()
		}
	}
	return f.ready.Read(p)
}

// advance fetches once, and reports whether that brought anything.
func (f *follower) advance() bool {
	data, err := f.source.fetch()
	if len(data) > 0 && !f.sniffed {
		f.sniffed, f.refusal = true, refuseOtherKind(f.path, data[:min(len(data), headBytes)])
		err = f.refusal
	}
	f.err = err
	switch half := f.lines.half(); {
	case err == nil && len(data) > 0:
		f.lines.add(data)
		f.accept(f.afterEarly(f.lines.take()))
	case err == io.EOF:
		f.accept(f.afterEarly(append(half, '\n')))
	case err == nil && f.early == 0 && isObject(half):
		f.early = len(half)
		f.accept(append(half, '\n'))
	default:
		return err != nil
	}
	return true
}

// afterEarly drops the line that was accepted before its end came.
func (f *follower) afterEarly(lines []byte) []byte {
	if f.early == 0 || len(lines) == 0 {
		return lines
	}
	lines, f.early = lines[f.early:], 0
	rest, later, _ := bytes.Cut(lines, lineEnd)
	switch {
	case onlyPadding(rest):
		return later
	case f.oldGames > 0 || f.file != nil && findHeader(rest) >= 0:
		return lines
	}
	f.err = text.Msg("expected {1}, found {2}", text.Phrase("the end of the line"), text.QuoteUpTo(rest[:min(len(rest), 80)], 20))
	return nil
}

// accept makes whole lines ready, up to the next game.
func (f *follower) accept(lines []byte) {
	for len(lines) > 0 {
		f.told = nil
		next := f.nextGame(lines)
		game := lines[:next]
		if f.oldGames > 0 {
			game = bytes.Repeat(lineEnd, bytes.Count(game, lineEnd))
		}
		if next == len(lines) {
			f.ready.Write(game)
			return
		}
		f.ready.Write(game[:bytes.LastIndexByte(game, '\n')+1])
		if f.oldGames == 0 {
			f.err = ErrRestarted
			return
		}
		lines, f.oldGames, f.begun = lines[next:], f.oldGames-1, false
	}
}

// nextGame returns where the next game's header begins, or len(lines).
func (f *follower) nextGame(lines []byte) int {
	if f.file == nil || onlyPadding(lines) {
		return len(lines)
	}
	from := 0
	if !f.begun { // the game's own header is passed over by its first byte
		f.begun, from = true, len(lines)-len(bytes.TrimLeft(lines, padding+"\n"))+1
	}
	if at := findHeader(lines[from:]); at >= 0 {
		return from + at
	}
	return len(lines)
}

// rest tells of the end of the file, and waits for more.
func (f *follower) rest() {
	if f.oldGames > 0 { // they were there when they were counted
		f.err = ErrRestarted
		return
	}
	tail := Tail{HalfLine: !onlyPadding(f.lines.half()[f.early:]), Missing: f.file != nil && f.file.missing}
	if f.idle != nil && (f.told == nil || *f.told != tail) {
		f.idle(tail)
	}
	f.told = &tail
	f.source.wait(f.ctx)
}
