package text

// The limits of the timeline.
var (
	WalkTooLong      = Phrase{"the walk is at the viewer's limit of {1} ticks", "行走记录已达到窗口的上限：{1} 帧"}
	RecordingTooLong = Phrase{"over the viewer's limit of {1} ticks or 1 GB, though verify and diff can read it", "超出窗口的上限（{1} 帧或 1 GB），但 verify 和 diff 命令仍可读取"}
)

// What cannot be opened.
var (
	NoSuchTick    = Phrase{"there is no tick {1}: the walk runs from {2} (its start) to {3}", "没有第 {1} 帧：这段记录从 {2}（起点）到 {3}"}
	TwoLines      = Phrase{"{1}\n{2}", "{1}\n{2}"}
	LevelAlready  = Phrase{"{1} is a level already: --level is for a game log or a replay", "{1} 本身就是关卡：--level 只用于游戏日志或回放"}
	LogNeedsLevel = Phrase{"{1} is a game log, which holds no level: name one with --level", "{1} 是游戏日志，不含关卡：请用 --level 指定关卡"}
)
