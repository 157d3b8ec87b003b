package desync

import (
	"slices"

	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/levels"
)

// Comparison is [Diff] for two logs of a match that are in memory, and may grow, roll back and start afresh. Each
// call plays little more than the ticks that are new. One goroutine at a time may use it.
type Comparison struct {
	runner *runner
	views  [2]view
	err    error
}

// Standing is what is known of two logs in which no difference counts.
type Standing struct {
	Checked   bool        // something has been compared
	UpTo      int64       // the last tick that agrees, if Checked
	Unsettled *Divergence // a difference that more lines or a rollback may still remove, or nil
}

// NewComparison takes each log's name, for errors, and the level that its spawns take their defaults from, which may
// be nil. The levels themselves are not compared.
func NewComparison(nameA, nameB string, a, b *levels.Level) *Comparison {
	return &Comparison{runner: newRunner(newMatchDiff(nameA, nameB, a, b, 0))}
}

// Update returns the first difference between two logs that are still being written, or nil if there is none so far.
// As with [Follower], one in a log that has confirmed lines counts only once its tick is confirmed.
func (c *Comparison) Update(a, b match.Log) *Divergence {
	return c.update([2]view{{Log: a, idle: true}, {Log: b, idle: true}})
}

// Finish is Update for logs that have ended. Their last ticks are whole, and their lengths count.
func (c *Comparison) Finish(a, b match.Log) *Divergence {
	return c.update([2]view{{Log: a, ended: true}, {Log: b, ended: true}})
}

// Err returns why the last call could not compare the logs to their ends, such as a line for a unit that is not there.
// Its nil then does not mean that they agree.
func (c *Comparison) Err() error { return c.err }

// Standing returns what the logs of the last call would give if they ended there, apart from their lengths.
func (c *Comparison) Standing() Standing {
	if c.views[0].Len() == 0 || c.views[1].Len() == 0 {
		return Standing{}
	}
	ending, views := *c.runner, c.views
	ending.pass, ending.saved = ending.pass.fork(), slices.Clone(ending.saved)
	views[0].ended, views[1].ended = true, true
	last, _ := ending.advance(views[:])
	f := last.found()
	standing := Standing{Checked: f.Checked() && f.Agreed > 0, UpTo: f.Last}
	if f.Mismatch != nil && f.Mismatch.Cause != Length {
		standing.Unsettled = new(f.Mismatch.Divergence)
	}
	return standing
}

func (c *Comparison) update(views [2]view) *Divergence {
	for i, old := range c.views {
		shared := old.Shared(views[i].Log)
		if shared < old.Len() {
			c.runner.rewind(old.At(shared).Number)
		}
		if shared < views[i].Len() {
			c.runner.rewind(views[i].At(shared).Number)
		}
		if old.ended && !views[i].ended || shared < old.Len() {
			c.runner.rewind(views[i].last()) // what comes after it is no longer known
		}
	}
	c.views, c.err = views, nil
	present, _ := c.runner.advance(c.views[:])
	f := present.found()
	if !certain(c.views[:], f.at) {
		return nil
	}
	c.err = f.err
	if f.Mismatch == nil {
		return nil
	}
	return new(f.Mismatch.Divergence)
}
