package store

import (
	"context"
	"hash/crc32"
	"io"
	"io/fs"
	"time"
)

// growth is a source of bytes that is still being written.
type growth interface {
	// fetch returns the next bytes, which are valid until the next call, or none if there are none yet.
	fetch() ([]byte, error)
	// wait returns when a fetch is worth trying again, or ctx has ended.
	wait(ctx context.Context)
}

const (
	pollEvery  = 15 * time.Millisecond
	blockBytes = 1 << 16
	// sweepBlocks is how many blocks are read again on one poll, beside the last two.
	sweepBlocks = 16
)

// growingFile reads a regular file as it grows, and fails with [ErrRestarted] once the bytes that it has
// returned are no longer there. It goes by content, since a file that is emptied and written again between
// two polls keeps its identity and may have grown. The file is open only during a fetch, so each one finds
// whatever has the name by then.
type growingFile struct {
	files   FileSystem
	path    string
	offset  int64    // how much has been returned
	sums    []uint32 // the checksum of each block of that
	missing bool     // the last fetch could not open the file

	seen     fs.FileInfo // as of the last fetch
	rested   bool        // the last fetch found nothing new
	unswept  int         // how many blocks are still to be read again since the file last changed
	sweeping int         // the next of them

	fresh, old [blockBytes]byte
}

func (g *growingFile) fetch() ([]byte, error) {
	file, err := g.files.Open(g.path)
	g.missing = err != nil
	if g.missing {
		return nil, nil // Windows refuses a file that is being replaced with errors of several sorts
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
	if !unchanged(g.seen, info) {
		g.seen, g.unswept = info, len(g.sums)
	}
	n, err := in.ReadAt(g.fresh[:blockBytes-g.offset%blockBytes], g.offset)
	if err != nil && err != io.EOF {
		return nil, withoutPath(err)
	}
	// The old bytes are checked after the new ones are read, or a restart could slip in between.
	if n > 0 && !(g.holds(in, len(g.sums)-1) && g.holds(in, len(g.sums)-2)) || g.rested && !g.sweep(in) {
		return nil, ErrRestarted
	}
	g.rested = n == 0
	g.note(g.fresh[:n])
	return g.fresh[:n], nil
}

func unchanged(before, now fs.FileInfo) bool {
	return before != nil && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// note adds bytes that lie within one block to what has been returned.
func (g *growingFile) note(data []byte) {
	if len(data) == 0 {
		return
	}
	if g.offset%blockBytes == 0 {
		g.sums = append(g.sums, 0)
	}
	last := &g.sums[len(g.sums)-1]
	*last = crc32.Update(*last, crc32.IEEETable, data)
	g.offset += int64(len(data))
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

// sweep checks the next few blocks, so that a poll costs little and yet a change anywhere is found. It checks
// one even of a file that looks unchanged, since a file system's clock may be coarse.
func (g *growingFile) sweep(in io.ReaderAt) bool {
	for range min(max(g.unswept, 1), sweepBlocks, len(g.sums)) {
		if !g.holds(in, g.sweeping) {
			return false
		}
		g.unswept, g.sweeping = g.unswept-1, (g.sweeping+1)%len(g.sums)
	}
	return true
}

func (g *growingFile) wait(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(pollEvery):
	}
}

// pipe reads a stream on a goroutine of its own, since such a read cannot be given up. It ends with io.EOF.
type pipe struct {
	chunks chan chunk
	next   chunk // received by wait
}

type chunk struct {
	data []byte
	err  error
}

func newPipe(ctx context.Context, files FileSystem, path string) *pipe {
	p := &pipe{chunks: make(chan chunk, 4)}
	send := func(c chunk) bool {
		select {
		case p.chunks <- c:
			return c.err == nil
		case <-ctx.Done():
			return false
		}
	}
	go func() {
		file, err := files.Open(path) // waits for a writer
		if err != nil {
			send(chunk{err: withoutPath(err)})
			return
		}
		defer file.Close()
		buffer := make([]byte, blockBytes)
		for more := true; more; {
			n, err := file.Read(buffer)
			more = send(chunk{append([]byte(nil), buffer[:n]...), withoutPath(err)})
		}
	}()
	return p
}

func (p *pipe) fetch() ([]byte, error) {
	if p.next.data == nil && p.next.err == nil {
		select {
		case p.next = <-p.chunks:
		default:
		}
	}
	data := p.next.data
	if data == nil {
		return nil, p.next.err
	}
	p.next.data = nil
	return data, nil
}

func (p *pipe) wait(ctx context.Context) {
	select {
	case <-ctx.Done():
	case p.next = <-p.chunks:
	}
}
