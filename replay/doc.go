// Package replay writes, reads, plays and compares recordings.
//
// A recording is a list of [Event] values, one for each line of a log. A [Reader] streams them, a
// [Match] plays them, and [CompareEvents] compares a line with what the solver made of it.
//
// A walk is a match of one unit, and has a shorter format of its own, version 1. A [Script] is a walk
// as people type it, such as "W*30 WD*12". A [Player] turns one into [Tick] values, which
// [Writer.Write] stores as a replay.
package replay
