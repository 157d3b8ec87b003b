// Package proof proves that no walk takes a body's centre into or across a collider, makes the C# library
// throw, or leads outside the walls, under the classic solver, with any direction of length 0.99 to 1.01
// and any speed up to a given one. Where it cannot, it names a place in doubt. All of it is in integers,
// and no result depends on the machine, the number of workers or the proofs before.
//
// Lengths are raw, in 1/1024ths of a unit, and r is the body's radius. A distance is the true one,
// from the body's centre to a collider's exact shape.
//
// # The claim
//
// A classic tick from S predicts P, and ends either at S or at F(P), which is P plus the borderAdjusts
// at P. The input decides only whether the move is undone. The proof builds a set of positions that
// holds the spawn point, and shows that every tick from the set ends in the set, and that the segment
// from S to F(P) meets no collider. Whenever a bound fails, it subdivides or gives up.
//
// The set has two parts: the clear positions of the floor that is reached, and some small sunk cells.
// A position is clear if it is at the spawn point's height and at least standoff, a little under r,
// from each collider.
//
// An input is at most 1035 long, which is 1.01 and the rounding of its parts. Truncation only shortens,
// so |P − S| ≤ step = 1035 × speed × dt, rounded up. Each part of P − S is within 1 + dt of the exact
// multiple of the input.
//
// # One collider
//
// obstacle.go derives three distances for each collider. Nothing touches it from beyond reach. If P is
// at least boundedFrom away, P plus this collider's push is at least standoff + 1 beyond the line that
// touches the collider at its nearest point to P. The collider lies behind that line.
//
// # The floor
//
// floor.go divides a quadtree only near colliders, and only where the body gets to. A tile is reached
// if it shares with a reached one a point that may be clear. The distance to a convex shape is greatest
// at a corner, so four distances decide that. All beyond the root is clear, and its outline stands for it.
//
// A tile is trivial, and needs no more work, if nothing is within reach + step of it. It is also
// trivial if one collider has standoff − step ≥ boundedFrom, and no other is within its reach of
// anywhere that a step and a push can lead. For a tick from such a tile:
//
//   - P is at least boundedFrom away, so F(P) is clear.
//   - The segment is at most a step, a push and its rounding long. The distances of its ends add up to
//     more, so it meets nothing.
//   - Lifting each point of the step away from the collider, to standoff, gives a clear path from S to
//     F(P), so the tile of F(P) is reached.
//
// # Where colliders meet
//
// The other tiles are grouped into sites. A tick depends on S alone, so each site is followed by
// itself, and any grouping is sound. closure.go covers a site's clear positions with squares, which are
// the first sources. Then, deepest source first:
//
//  1. Each square of P within a step of the source is entered, unless its cone blocks the source.
//  2. A square is settled by the disc that it lands in, if the disc is clear of the colliders that it
//     does not touch, and no push can be over a right angle from the true normal of another. Then each
//     takes the body beyond its own line, and the others take less than 1 from that. Otherwise the square
//     is divided. In a smallest cell, the contacts of every raw point are worked out exactly.
//  3. An end that is clear adds its tile to the floor. Any other adds its cell as a source. One that
//     leaves the body's height, that is pushed more than a million units, or whose cell may reach into
//     a collider, is a doubt.
//
// The cone, in outcome.go, holds the inputs that are surely undone. Let c be the centre normal, and q
// the solver's cosine of the half angle, without the last bit, which the angle table ignores. The move
// is undone if the solver's cosine of the reversed input is at least q. Its dot product loses under 2,
// and its lengths are not too long, so a true cosine of q + 2075/length(c) is enough for the shortest
// input. If length(c) is 0, every input is undone. A cell's cone is what the cones of all its points
// share. It blocks a source only if every S − P, grown by 1 + dt, lies strictly inside. A step that may
// be zero lies in no cone, so a body at speed 0 is covered. A single contact that undoes a move is
// ignored, which only adds ticks.
//
// Once nothing is new, each entered square is tested for crossings against each source that can enter
// it. A segment cannot meet a collider if it is shorter than the distances of its two ends together.
// Nor can it if the line between the middles of the two squares misses each collider grown by their
// radius, which is tested exactly. A square that passes neither test is divided, and a raw point that
// passes neither is a doubt.
//
// A site in doubt is tried again with cells of half the width, from 16 down to 1 for r = 512. For the
// speed limit, only the sites that fail are bisected, with cells down to 2.
//
// # Throws
//
// A tick throws if P has two contacts or more, and the solver finds no angle between the input and any of
// their normals. Then each normal of nearly full length is within 7° of the input. No tick from a trivial tile has two
// contacts, and none that throws is undone, so P is in an entered square. throws.go divides those for as long
// as two normals may agree, and a source lies behind them. That leaves a few raw points, and for each every
// input is tried with the solver's arithmetic, at the one speed that can give the step.
//
// The set is a little larger than what a body can reach, so a tick counts only if S is the spawn point, a
// place where a skill may land, or exactly F(P) for some P that is entered. A sunk S can only be an
// end of its own closure. A clear one may be an end of another site's, so each site whose ends come near
// is asked. It is no end of a tick from a trivial tile if two colliders are within trivialMargin of their
// reach, and otherwise it counts. What is left is a doubt, with the two ticks that a search needs to replay it.
//
// # Escapes
//
// From a clear position beyond the bounds of the colliders, the way straight out is clear, so the floor
// reaches its outline. The body can leave the bounds only if it does, or if a sunk cell lies beyond them.
// That also rules out what package trouble calls an escape, which is to stand on [physics.Outside]: a body
// that fits is clear, so that floor is joined to the outline by clear positions.
//
// # Kept work
//
// A closure depends only on the body, the site's squares, and the colliders in the area that it looked at. A
// [Memory] keeps it under those, and charges its work again when it is used. The solver treats mirror images
// alike, so each site is followed where x and z are positive, and twins about the origin share one closure.
//
// # Skills
//
// [physics.Stage.Land] leaves the body where it is, or puts it where it fits: at least r − 2.048 from every
// collider. No standoff is over r − 3, so that place is clear. It is also joined to the start's free side by a
// path along which the body fits, so its tile is reached if that of the free side is.
//
// A start that fits is its own free side. A sunk start backs out to it, and its deepest overlap never grows
// on the way, so it passes no wall. If the free side is within a step and touches at most one collider, a
// tick from the start reaches it, and the set holds that tick. If it is farther, the set holds the pushes of
// ticks at speed 0, which lead the same way out. That last case has no bound of its own. It matters only at
// a passage narrower than the body with unreached floor behind it, and a test lands skills from such places.
//
// # Tests
//
// Each bound is tested by itself against the real solver and geometry in floats, on thin, stretched,
// skewed and tilted boxes and on raised cylinders. In tiny worlds, a brute-force twin lists every raw
// position that the solver can reach, and each must be in the set. It also lists every throw and escape,
// and each must be in doubt. In ordinary rooms, random and greedy
// walks at the proved speed must stay in it. To run the long forms:
//
//	go test ./internal/core/check/proof -run Large -v -large -scale 2
//
// The test of crossings is checked by itself. No level is known that only it would catch, since a body
// that can cross a collider can as a rule also stop in it at a lower speed.
//
// The argument needs the margins below, but no test finds a case in which the worst of several independent
// roundings fall together:
//
//   - pointLoss. It and dotLoss do not reach their worst at one point.
//   - The search for boundedFrom beyond 4 × skew. It assumes that all of skew lies across the true
//     normal, and all of stretch along it.
//   - The rounding in a disc's radius. The disc's other terms are not at their worst in one direction.
//   - The 4 in 2²⁰ on an axis's measured error. It comes to a raw unit only on a box over 500 units long.
//   - The shortest input's 0.99. It is a hundredth of the cone's margin.
//   - The 45 by which colliders are looked for past r. It matters only for a contact that exists by
//     truncation alone, right at the edge of the broad phase.
//   - The push, in how far a trivial tile must be from a second collider. Two steps cover it, unless P
//     is within a few raw units of boundedFrom.
package proof
