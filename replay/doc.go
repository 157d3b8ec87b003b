// Package replay plays input scripts, and writes, reads and compares recordings of them.
//
// A [Script] is a walk as people type it, such as "W*30 WD*12". A [Player] turns inputs into [Tick]
// values, and a [Writer] stores those as a replay: JSON Lines, with the level in the first line. A
// [Reader] streams a replay, or a game log, which is the same without that header. To verify one,
// give each recorded input to a Player and [Compare] the two ticks.
//
// The log of a whole match has an [Event] on each line. The same Reader and Writer handle it, and a
// [Match] steps it.
package replay
