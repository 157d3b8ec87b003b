package text

// What goes wrong in a match.
var (
	SkillLost     = Phrase{"lost", "位移丢失"}
	SkillInWall   = Phrase{"ends in a wall", "落入墙内"}
	NotTheSolvers = Phrase{"not the solver's", "与求解器不符"}
	NoUnitToWalk  = Phrase{"The selected unit is not there at this tick. Click one that is, to walk it.", "所选单位在这一帧不存在。请先点击一个在场的单位，再操控它。"}
)

// Opening and following a match.
var (
	MatchAgainstWalk  = Phrase{"{1} cannot be compared with what is open: one is a match, and the other the walk of one body", "{1} 无法与当前内容对比：一个是整场对局，另一个是单个角色的行走记录"}
	MatchHasNoScript  = Phrase{"A script holds the keys of one body, and no match. Save the replay instead.", "脚本只能记录单个角色的按键，无法记录对局。请改为保存回放。"}
	MatchHasOneSolver = Phrase{"The two solvers can be compared on a walk, but not on a match.", "只能在单个角色的行走中对比两种求解器，对局中不行。"}
	WalkHasNoUnits    = Phrase{"--unit needs the log of a match", "--unit 只能用于对局日志"}
	NoSuchUnit        = Phrase{"the match has no unit {1}; its first are: {2}", "对局中没有单位{1}；最先出生的单位是：{2}"}
	GameRestarted     = Phrase{"A new game has begun in {1}.", "{1} 中开始了新的一局。"}
)

// The window's controls and notices in a match.
var (
	TabUnits       = Phrase{"Units", "单位"}
	SearchUnits    = Phrase{"Search units ({1})", "搜索单位（{1}）"}
	NoUnits        = Phrase{"No unit is there at this tick.", "这一帧没有任何单位。"}
	NoUnitMatches  = Phrase{"No unit has that in its name or team.", "没有单位的名称或阵营包含这些文字。"}
	MatchIsLeft    = Phrase{"A walk is on show, and not the match.", "当前显示的是一段行走记录，而不是对局。"}
	BackToMatch    = Phrase{"Back to the match", "回到对局"}
	Missing        = Phrase{"missing", "缺失"}
	HintPlay       = Phrase{"play", "播放"}
	Differs        = Phrase{"differs", "有分歧"}
	FromTick       = Phrase{"tick {1}", "第 {1} 帧"}
	Troubles       = Phrase{"Trouble ({1})", "异常（{1}）"}
	NoTroubles     = Phrase{"None was found in what the log holds so far.", "在日志目前记录的内容中没有发现异常。"}
	HintPickUnit   = Phrase{"select a unit", "选择单位"}
	HintTakeOver   = Phrase{"take over", "接管"}
	HelpSwitch     = Phrase{"Switch the selected colliders off or on, for this walk", "在本次行走中关闭或开启所选碰撞体"}
	HelpNextUnit   = Phrase{"Select the next unit of a match", "选择对局中的下一个单位"}
	SwitchOff      = Phrase{"Switch off", "关闭"}
	SwitchOn       = Phrase{"Switch on", "开启"}
	SwitchedOff    = Phrase{"off", "已关闭"}
	SelectToSwitch = Phrase{"Click a collider first, to switch it off.", "请先点击一个碰撞体，再关闭它。"}
	BranchOfMatch  = Phrase{"A match of {1} ticks", "对局，共 {1} 帧"}
	LogWaiting     = Phrase{"Waiting for a game to write {1}", "正在等待游戏写入 {1}"}
	LogLoading     = Phrase{"Reading {1}…", "正在读取 {1}…"}
	LogLive        = Phrase{"Live: following {1}", "实时：正在跟随 {1}"}
	LogHeld        = Phrase{"Held while the log grows. {1} returns to now.", "画面已停住，日志仍在增长。按 {1} 回到当前帧。"}
	LogHalfLine    = Phrase{"The last line of {1} is not whole yet", "{1} 的最后一行还不完整"}
	LogsPart       = Phrase{"{1} first differs at tick {2}: {3}", "{1} 在第 {2} 帧首次分歧：{3}"}
	LogsMayPart    = Phrase{"{1} differs at tick {2}, which is not final: {3}", "{1} 在尚未确定的第 {2} 帧有分歧：{3}"}
	LogsAgree      = Phrase{"{1}: no difference up to tick {2}", "{1}：到第 {2} 帧为止没有差异"}
	LogsUnchecked  = Phrase{"{1}: nothing could be compared so far", "{1}：暂时没有可对比的内容"}
	LogsUncompared = Phrase{"{1} cannot be compared to its end. Click to see why.", "{1} 无法对比到结尾，点击查看原因"}
	LogStopped     = Phrase{"{1} is shown only up to an error. Click to see it.", "{1} 只显示到出错之处，点击查看错误"}
	PlayingAgain   = Phrase{"Playing the match again on the changed level…", "正在修改后的关卡上重新计算对局…"}
	TakenOver      = Phrase{"Your branch: the other units repeat their recorded inputs", "你的分支：其他单位按记录的输入继续行动"}
	JumpHit        = Phrase{"hit", "命中"}
	JumpMiss       = Phrase{"miss", "未命中"}
	JumpSkill      = Phrase{"skill", "位移技能"}
	JumpSpawn      = Phrase{"spawn", "出生"}
	JumpDeath      = Phrase{"death", "死亡"}
)

// What a unit does and suffers on a tick.
var (
	UnitAbsent      = Phrase{"This unit is not there at this tick.", "该单位在这一帧不存在。"}
	UnitStill       = Phrase{"The unit makes no move on this tick.", "该单位在这一帧没有移动。"}
	UnitSpawns      = Phrase{"It appears at {1}.", "它出生在 {1}。"}
	UnitGoes        = Phrase{"It is removed from the match.", "它被移出了对局。"}
	Skill           = Phrase{"skill", "位移"}
	SkillTitle      = Phrase{"{1}: {2}", "{1}：{2}"}
	SkillMoves      = Phrase{"The game put it {1} away, at {2}, and tested no wall.", "游戏把它直接移动了 {1}，到达 {2}，途中不检测墙体。"}
	SkillLifts      = Phrase{"The game set its height to {1}.", "游戏把它的高度设为 {1}。"}
	SkillWasLost    = Phrase{"It was shown at {1}, and is back near where it began. A skill moves only the shown position; the next move started from the collider, at {2}, and overwrote it. Move the collider too, or make that move idle.", "它本已显示在 {1}，却又回到了起点附近。技能只改变显示位置；随后的移动从碰撞体所在的 {2} 出发，把显示位置覆盖了。请同时移动碰撞体，或让这一帧的移动输入为零。"}
	SkillEndsInWall = Phrase{"It ends at {1}, in {2}. The game tests no wall for a skill.", "它停在 {1}，位于{2}之内。游戏不会为技能位移检测墙体。"}
	TestHits        = Phrase{"It is hit: its centre is {1} from the shape, within the {2} that counts as touching.", "它被命中：它的中心距该形状 {1}，在判定距离 {2} 之内。"}
	TestHitsInside  = Phrase{"It is hit: its centre is inside the shape.", "它被命中：它的中心位于该形状之内。"}
	TestMisses      = Phrase{"It is missed by {1}: its centre is {2} from the shape, and touching takes {3}.", "差 {1} 未命中：它的中心距该形状 {2}，而判定距离是 {3}。"}
	TestTooHigh     = Phrase{"Seen from above it is a hit, but a cylinder is tested as a sphere, and their heights differ by {1}.", "俯视时两者重叠，但圆柱是按球体检测的，而两者的高度相差 {1}。"}
	TestBehind      = Phrase{"The test asks its collider, at {1}, and not the place where it is shown.", "检测的对象是位于 {1} 的碰撞体，而不是它的显示位置。"}
	TestStatedHit   = Phrase{"The log says that it hit.", "但日志记录的是命中。"}
	TestStatedMiss  = Phrase{"The log says that it missed.", "但日志记录的是未命中。"}
	Sentences       = Phrase{"{1} {2}", "{1}{2}"}
	WiderMisses     = Phrase{"Wider misses ({1})", "差得更远的检测（{1}）"}
	MissedBy        = Phrase{"missed by {1}", "差 {1} 未命中"}
	MoveIsWrong     = Phrase{"The log has another result than the solver gives. The unit goes on as the log has it.", "日志中的结果与求解器算出的不同。单位按日志记录继续。"}
	ColliderGoesOff = Phrase{"{1} is switched off.", "{1}被关闭。"}
	ColliderGoesOn  = Phrase{"{1} is switched on.", "{1}被开启。"}
	SwitchTitle     = Phrase{"collider", "碰撞体"}
	OnlyHere        = Phrase{"The other log does not have this unit now.", "另一份日志中此时没有该单位。"}
	OnlyThere       = Phrase{"Only the other log has this unit now.", "此时只有另一份日志中有该单位。"}
	FirstDivergence = Phrase{"The first divergence", "首次分歧"}
	ValueDiffers    = Phrase{"{1}: {2} differs at tick {3}.", "{1}：{2} 在第 {3} 帧不一致。"}
	LineIsMissing   = Phrase{"{1}: {4} has no “{2}” line for it at tick {3}.", "{1}：{4} 在第 {3} 帧缺少它的“{2}”记录。"}
	LogIsShorter    = Phrase{"{1} has ended, and {2} goes on with tick {3}.", "{1} 已经结束，而 {2} 还有第 {3} 帧。"}
	UnitState       = Phrase{"State", "状态"}
	MatchState      = Phrase{"State of the match", "对局状态"}
	TheMatch        = Phrase{"the match", "对局"}
	Solid           = Phrase{"solid", "实体"}
	ShownAt         = Phrase{"shown at", "显示位置"}
	ColliderAt      = Phrase{"collider at", "碰撞体位置"}
)
