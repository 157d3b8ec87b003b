// Package physics moves a cylindrical body among static boxes and cylinders, in fixed point.
//
// A [World] holds the colliders and never changes. [World.Step] takes a [Body] and an input, returns
// the body one tick later, and fills a [Report] with all that it saw and decided. A [Stage] adds
// what changes in a match: colliders that go off and on, and units that block each other.
//
// The [Classic] solver is the algorithm of the C# library PEPhysx, bit for bit, flaws included. The
// [Swept] solver works on the same numbers and never enters a collider. Both use integers alone, so
// every processor gives the same result.
//
// Nothing overflows while colliders lie within ±100,000 and are no larger than that, and the body
// stays within ±1,000,000, has a radius of at most 100 and moves at most 200 in a tick: a speed × dt of
// up to 100 either way, with an input up to 2 long. Packages levels and replay enforce these limits.
package physics
