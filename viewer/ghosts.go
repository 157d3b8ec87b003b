package viewer

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/history"
)

// currentGhost returns the ghost, up to date, or nil.
func (a *app) currentGhost() *history.Ghost {
	ghost, walk := a.ghost, a.history.Walk()
	if ghost == nil && a.compared != nil && a.compared.Concerns(walk) {
		ghost = a.compared
	}
	if ghost != nil {
		ghost.Follow(walk)
	}
	return ghost
}

// partingGhost is currentGhost for a ghost that parts from the walk somewhere. One that does not
// would only hide the body.
func (a *app) partingGhost() *history.Ghost {
	if ghost := a.currentGhost(); ghost != nil {
		if _, parts := ghost.First(); parts {
			return ghost
		}
	}
	return nil
}

func (a *app) hasGhost(kind history.GhostKind) bool { return a.ghost != nil && a.ghost.Kind == kind }

func (a *app) toggleBoth() {
	if a.hasGhost(history.OtherSolver) {
		a.ghost = nil
	} else {
		a.ghost = history.SolverGhost()
	}
}

// dropEarlierGhost forgets the level as it was before the edits, once the user walks anew.
func (a *app) dropEarlierGhost() {
	if a.hasGhost(history.Earlier) {
		a.ghost = nil
	}
}

// sideNames returns what to call the walk and its ghost.
func (a *app) sideNames(ghost *history.Ghost) (mine, theirs string) {
	names := [...][2]text.Phrase{
		history.Recorded:    {text.Computed, text.Recorded},
		history.Other:       {text.FirstWalk, text.SecondWalk},
		history.OtherSolver: {text.Classic, text.Swept},
		history.Earlier:     {text.Now, text.Before},
	}[ghost.Kind]
	if ghost.Kind == history.OtherSolver && a.history.Walk().Body(a.history.Cursor()).Solver == physics.Swept {
		return a.say(names[1]), a.say(names[0])
	}
	return a.say(names[0]), a.say(names[1])
}

func (a *app) ghostVerdict(ghost *history.Ghost) string {
	_, theirs := a.sideNames(ghost)
	if first, parts := ghost.First(); parts {
		return a.say(text.GhostParts, theirs, a.tickNumber(first))
	}
	return a.say(text.GhostAgrees, theirs)
}
