package text

// Scripts.
var (
	ScriptTooLong      = Phrase{"the script is over the limit of {1} words", "脚本超过了 {1} 个词的上限"}
	ScriptTooManyTicks = Phrase{"the walk is over the limit of {1} ticks", "总帧数超过了上限 {1}"}
	ScriptAtTick       = Phrase{"tick {1}: {2}", "第 {1} 帧：{2}"}
	ScriptBadCount     = Phrase{"* needs a whole number of ticks from 1 up, as in W*30", "* 后面应是帧数（正整数），例如 W*30"}
	ScriptLoneCount    = Phrase{"* must follow keys or a direction with no space, as in W*30", "* 必须紧跟在按键或方向之后，中间不能有空格，例如 W*30"}
	ScriptBadChange    = Phrase{"unknown change: use at, speed, radius, dt or solver before the colon", "未知的设置项：冒号前应是 at、speed、radius、dt 或 solver"}
	ScriptBadKeys      = Phrase{`expected the keys W, A, S and D, "." for none, or a direction X,Z, as in WD*30 or 0.6,-0.8*10`, "应是按键 W、A、S、D，表示不按键的“.”，或方向 X,Z，例如 WD*30 或 0.6,-0.8*10"}
	ScriptKeyTwice     = Phrase{"{1} is there twice: to hold a key for two ticks, write {1}*2", "{1} 出现了两次：要按住两帧，请写成 {1}*2"}
	ScriptBadPoint     = Phrase{"expected two numbers X,Z with no space between them", "应是两个数字 X,Z，中间不能有空格"}
	ScriptDecimalComma = Phrase{"expected two numbers X,Z: write decimals with a point, and a height as X,Z,y=Y", "应是两个数字 X,Z：小数请用小数点，高度请写成 X,Z,y=Y"}
)

// Replays and logs as a whole.
var (
	ReplayLongLine      = Phrase{"the line is over the limit of {1} MB", "单行超过了 {1} MB 的上限"}
	ReplayLineCut       = Phrase{"the line is cut off", "这一行不完整"}
	ReplayLastLineCut   = Phrase{"the last line is cut off, and is left out", "最后一行不完整，已忽略"}
	ReplayTickOrder     = Phrase{"tick {1} follows tick {2}, and numbers must rise: log one body to a file, and each tick once, when it is final", "第 {1} 帧排在第 {2} 帧之后，但帧号必须递增：每个文件只记录一个角色，每帧只在结果确定后记录一次"}
	ReplayVersion       = Phrase{"the replay has format version {1}, and this program reads versions up to {2}", "回放的格式版本是 {1}，而本程序最高只能读取版本 {2}"}
	ReplayHeaderCut     = Phrase{"the header is cut off", "文件头不完整"}
	ReplayHeaderFields  = Phrase{"a header needs both of its fields: {1}", "文件头必须同时包含这两个字段：{1}"}
	ReplayHeaderLevel   = Phrase{"in the header's level: {1}", "文件头中的关卡有误：{1}"}
	ReplayHeaderTooLong = Phrase{"the level does not fit a replay's header: {1}", "关卡太大，无法写入回放的文件头：{1}"}
	ReplayHeaderLate    = Phrase{"a header can only be the first line: give each recording a file of its own", "文件头只能出现在第一行：请把每段记录存为单独的文件"}
)

// One line of a replay or a log.
var (
	ReplayNoInput    = Phrase{`the line has no "input"`, "这一行缺少“input”"}
	ReplayKeyTwice   = Phrase{"{1} is there twice", "{1}出现了两次"}
	ReplayLongList   = Phrase{"{1} is over the limit of {2} entries", "{1} 超过了 {2} 项的上限"}
	ReplayBadOutcome = Phrase{"unknown outcome {1}: use idle, free, slide or blocked", "未知的 outcome 值{1}：请使用 idle、free、slide 或 blocked"}
	ReplayBadHash    = Phrase{"hash {1} is not 16 hex digits", "hash 值{1}不是 16 位十六进制数"}
	ReplayBadVector  = Phrase{"{1} needs three numbers, [x, y, z], and has {2}", "{1} 需要三个数字 [x, y, z]，实际有 {2} 个"}
	ReplayPadded     = Phrase{"{1}: {2} is not JSON, which allows no plus sign or leading zero", "{1}：{2} 不是有效的 JSON，数字不能带正号或前导零"}
	ReplayTooLarge   = Phrase{"{1}: {2} is too large", "{1}：{2} 太大"}
	ReplayNotInteger = Phrase{"{1}: {2} is not written as an integer: a replay holds raw values, in which 1024 is one unit", "{1}：{2} 没有写成整数。回放记录的是原始值，1024 表示 1 个单位"}
	ReplayNotJSON    = Phrase{"not JSON: {1}", "不是有效的 JSON：{1}"}
	ReplayBadSyntax  = Phrase{"the value here is malformed", "此处的值有语法错误"}
	ReplayExpected   = Phrase{"expected {1}, found {2}", "此处应是{1}，实际是{2}"}
	ExpectedList     = Phrase{"a list", "列表"}
	ExpectedObject   = Phrase{"a JSON object", "一个 JSON 对象"}
	ExpectedColon    = Phrase{`":"`, "“:”"}
	ExpectedCommaOr  = Phrase{`"," or "{1}"`, "“,”或“{1}”"}
	ExpectedText     = Phrase{"text in double quotes", "带双引号的文本"}
	ExpectedFlag     = Phrase{"true or false for {1}", "字段 {1} 的布尔值（true 或 false）"}
	ExpectedInteger  = Phrase{"a whole number for {1}", "字段 {1} 的整数值"}
	ExpectedVector   = Phrase{"[x, y, z] for {1}", "字段 {1} 的向量（[x, y, z]）"}
	ExpectedLineEnd  = Phrase{"the end of the line", "行尾"}
)

// The log of a match.
var (
	MatchNotWalk     = Phrase{"this is the log of a match, not the walk of one body", "这是整场对局的日志，不是单个角色的行走记录"}
	MatchNeedsHeader = Phrase{`the log of a match begins with the header {"contactlens":2}`, `对局日志必须以文件头 {"contactlens":2} 开始`}
	MatchNoKind      = Phrase{"the line has none of input, spawn, moved, test, gone, active, state, rollback and confirmed", "这一行没有 input、spawn、moved、test、gone、active、state、rollback、confirmed 中的任何一个字段"}
	MatchEitherOr    = Phrase{"{1} and {2} cannot stand together", "{1}和{2}不能同时出现"}
	MatchNeeds       = Phrase{"{1} needs {2} beside it", "{1}必须和{2}一起出现"}
	MatchNoShape     = Phrase{`a test needs a "box" or a "cylinder"`, "命中检测需要“box”或“cylinder”"}
	MatchNotGone     = Phrase{`"gone" can only be true`, "“gone”只能是 true"}
	MatchEmptyName   = Phrase{"{1} is empty", "{1} 不能为空"}
	MatchLongName    = Phrase{"{1} is over the limit of {2} bytes", "{1} 超过了 {2} 字节的上限"}
	MatchBadHalf     = Phrase{"half needs two numbers, [x, z], and has {1}", "half 需要两个数字 [x, z]，实际有 {1} 个"}
	MatchOutOfRange  = Phrase{"{1}: {2} is past the limit of ±{3}", "{1}：{2} 超出了 ±{3} 的范围"}
	MatchManyKeys    = Phrase{"the state is over the limit of {1} keys", "状态超过了 {1} 个键的上限"}
	MatchManyUnits   = Phrase{"the match is over the limit of {1} units at one time", "对局中同时存在的单位超过了 {1} 个的上限"}
	MatchManyLines   = Phrase{"tick {1} is over the limit of {2} lines: does the game count its ticks on?", "第 {1} 帧超过了 {2} 行的上限：游戏的帧号是否一直没有递增？"}
	MatchTickFalls   = Phrase{`tick {1} follows tick {2}: a game that goes back writes a "rollback" line first`, `第 {1} 帧排在第 {2} 帧之后：游戏回滚时应先写入一行“rollback”`}
	MatchRollbackFar = Phrase{"the rollback to tick {1} reaches back more than {2} ticks from tick {3}", "回滚到第 {1} 帧，距第 {3} 帧超过了 {2} 帧的上限"}
	MatchRollbackOld = Phrase{"the rollback to tick {1} reaches tick {2}, which was confirmed", "回滚到第 {1} 帧会撤回已确认的第 {2} 帧"}
	matchNoUnit      = Phrase{"unit {1} is not there: it has not spawned, or is gone", "单位{1}不存在：它还没有出生，或者已被移除"}
	matchUnitCase    = Phrase{"unit {1} is not there, but {2} is: letter case counts", "单位{1}不存在，但存在{2}：名称区分大小写"}
	MatchUnitTwice   = Phrase{`unit {1} spawns, and is there already: write its "gone" first`, "单位{1}已经存在，不能再次出生：请先写入它的“gone”"}
	MatchNoCollider  = Phrase{"there is no collider {1}: the level has {2}, counted from 0", "没有编号为 {1} 的碰撞体：关卡共有 {2} 个，从 0 开始编号"}
	MatchShapeNeeds  = Phrase{"the {1} lacks {2}", "{1}缺少{2}"}
	MatchNotUTF8     = Phrase{"{1} is not UTF-8: write the log in that encoding", "{1}不是 UTF-8 编码：请用 UTF-8 写入日志"}
	ExpectedName     = Phrase{"a name in double quotes or a whole number for {1}", "字段 {1} 的名称（带双引号）或整数"}
	ExpectedValue    = Phrase{"a number, text, true, false or a list of numbers for {1}", "状态 {1} 的值（数字、文本、true、false 或数字列表）"}
	ExpectedNumber   = Phrase{"a number for {1}", "{1} 的数字"}
)
