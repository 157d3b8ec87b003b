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
	ReplayVersion       = Phrase{"the replay has format version {1}, and this program reads version {2}", "回放的格式版本是 {1}，而本程序只能读取版本 {2}"}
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
