package physics

// The swept solver's tolerances. A change to any of them changes walks that users have saved.
const (
	// maxDepth is the deepest that a body ever lies in a collider: 0.002. Positions lie on a grid and
	// turned walls do not, so without it a body would catch on seams and jam in gaps that it fits.
	maxDepth = 2048 * gridStep / 1000

	// skin is the depth at which a collider stops the body. It opens a gap of exactly the body's width
	// to a slot that a few legs can find, and is small enough for the landing to lift the body out.
	skin = gridStep / 2

	// epsilon is the margin of comparisons that rounding must not decide. At 16,384 fine units it is
	// far above the error of the arithmetic, and far below what the grid can show.
	epsilon = gridStep >> 10

	// minCore leaves even the smallest body a core, which keeps its centre out of colliders.
	minCore = gridStep / 4

	// thinCore is the least core for which moving the path's points on to the grid, by up to √2 grid
	// steps, and dropping small bends cannot make it cross a collider. Thinner bodies have each leg checked.
	thinCore = 6 * gridStep

	// minBend is how far from the last point of the path a bend must be to be reported. Nearer ones are
	// only the body settling from the grid on to a surface.
	minBend = 3 * gridStep

	// lookAhead is how far the landing looks for a surface. It just covers the gap between the core of a
	// body that has landed and the surface that it slid along; more would rest it short of a corner.
	lookAhead = 3 * gridStep

	// minFacing is the least that a surface must oppose a cast. Below it the cast runs along that
	// surface but for rounding, and a turn would find the same direction again.
	minFacing = whole >> 40
)

// What counts as a ledge at a seam, and how the body steps over one.
const (
	// axisError is the most that rounding turns a box's axis: √½ of a grid step in each unit of length.
	axisError = whole / 1448

	// ledgeSlack is what a ledge may measure beyond that, since the centres of its tiles are rounded too.
	ledgeSlack = 3 * gridStep / 2

	// maxLedge is the highest ledge, 0.036: the most that rounding leaves between tiles 50 long.
	maxLedge = 37 * gridStep

	// seamSlack is how far apart two tiles may be and still meet, and how far from a corner a body may
	// rest and still be held by it. It covers rounding to the grid and lookAhead.
	seamSlack = 4 * gridStep

	// minStepper is the least radius of a body that steps over seams. The step is a straight line that
	// strays from a clear way by the ledge, seamSlack and the landing, and must not bring the centre in.
	minStepper = 16 * gridStep

	// seamTries is in how many parts a step over a seam grows from the shortest to the longest.
	seamTries = 8
)

// The bounds on the work of a tick. One that reaches a bound stops short and reports Bounded.
const (
	maxCasts   = 64   // for one path: each finds a leg, or a turn made on the spot
	maxNearby  = 4096 // colliders within reach of the move
	maxBurying = 48   // colliders that the search for a free place takes into account
)
