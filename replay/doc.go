// Package replay plays input scripts, and writes, reads and compares recordings of them.
//
// A [Script] is a walk as people type it, such as "W*30 WD*12". A [Player] turns inputs into [Tick]
// values, and a [Writer] stores those as a replay: JSON Lines, with the level in the first line. A
// [Reader] streams a replay, or a game log, which is the same without that header. To verify one,
// give each recorded input to a Player and [Compare] the two ticks.
package replay
