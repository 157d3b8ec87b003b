package text

// Flags and scripts that the window is started with.
var (
	FlagSpawnTooFar    = Phrase{"--spawn {1} is past the limit of ±{2}", "--spawn {1} 超出了 ±{2} 的范围"}
	FlagsSpoilPlayer   = Phrase{"with the flags given, {1}", "应用命令行参数后，{1}"}
	FlagInputIsFile    = Phrase{"{1}\nto read the script from that file, write --input {2}", "{1}\n要从该文件读取脚本，请写成 --input {2}"}
	FlagInputNoName    = Phrase{"--input: @ needs the name of a file, with no space before it", "--input：@ 后面要紧跟文件名，中间不能有空格"}
	ScriptFileTooLarge = Phrase{"the file is over the limit of {1} MB for a script", "文件超过了脚本的大小上限 {1} MB"}
)

// Edits that are refused, and levels that cannot be saved.
var (
	DocumentNoCollider = Phrase{"there is no collider #{1}", "碰撞体 #{1} 不存在"}
	DocumentFull       = Phrase{"a level holds at most {1} colliders", "一个关卡最多有 {1} 个碰撞体"}
	DocumentLayout     = Phrase{"the file is laid out in a way that cannot be edited in place", "文件的写法特殊，无法在原文件上修改"}
	DocumentAfresh     = Phrase{"{1}; save it under another name, which writes it afresh", "{1}。请另存为新文件，内容会重新生成"}
	DocumentShared     = Phrase{"this would also change {1}, through the anchor &{2}: edit them together, or change the file in a text editor", "这次修改会通过锚点 &{2} 连带改动{1}。请一起修改，或用文本编辑器修改文件"}
	DocumentNewText    = Phrase{"the new text", "新生成的文本"}
	DocumentMismatch   = Phrase{"{1} would not read back as edited", "保存后再读取时，有一处与编辑结果不一致：{1}"}
	DocumentName       = Phrase{"the level's name", "关卡名称"}
	DocumentList       = Phrase{"the list of colliders", "碰撞体列表"}
	DocumentOthers     = Phrase{"other entries", "其他条目"}
	DocumentPlayer     = Phrase{"the player", "角色"}
	DocumentCollider   = Phrase{"{1} #{2}", "{1} #{2}"}
	DocumentNamed      = Phrase{"{1} {2}", "{1}{2}"}
)

// Comparing recordings.
var (
	DesyncGaps      = Phrase{"{1} has gaps in its tick numbers: {2} missing, from number {3} on", "{1} 的帧号不连续：共缺少 {2} 帧，最早缺少的是第 {3} 帧"}
	DesyncHashes    = Phrase{"the hashes differ on tick {1}, and are not compared until they agree: they may cover ticks that only one file holds", "第 {1} 帧的哈希不同，在重新一致之前不再比较哈希：其中可能计入了只有一个文件才有的帧"}
	DesyncMidMatch  = Phrase{"{1} begins in mid-match, so its first hash is taken as given", "{1} 从对局中途开始，因此它的第一个哈希不做校验"}
	DesyncDisjoint  = Phrase{"{1} and {2} have no tick in common: they begin at {3} and {4}", "{1} 和 {2} 没有共同的帧：它们分别从第 {3} 帧和第 {4} 帧开始"}
	DesyncOverlap   = Phrase{"{1} begins at {2} and {3} at {4}, so only the ticks that both hold are compared", "{1} 从第 {2} 帧开始，{3} 从第 {4} 帧开始，因此只比较两者都有的帧"}
	DesyncEnded     = Phrase{"{1} has ended, and {2} goes on.", "{1} 已经结束，而 {2} 还在继续。"}
	DesyncAgrees    = Phrase{"Apart from the hash, {1} agrees with the solver on this tick.", "不考虑哈希，{1} 在这一帧与求解器一致。"}
	DesyncDisagrees = Phrase{"Apart from the hash, {1} does not agree with the solver on this tick.", "不考虑哈希，{1} 在这一帧与求解器不一致。"}
	DesyncNoStart   = Phrase{`This is the first line and it has no "start", so the body began at the level's spawn point, {1}.`, "这是第一行，而且没有“start”，所以角色从关卡的出生点 {1} 出发。"}
	DesyncAfterGap  = Phrase{`Some earlier ticks are missing from the file. If the body moved on them, the line after the gap needs a "start".`, "文件缺少前面的一些帧。如果角色在那些帧里移动过，缺口之后的第一行需要带上“start”。"}
	DesyncCollider  = Phrase{"collider {1} ({2})", "碰撞体 {1}（{2}）"}
	DesyncValues    = Phrase{"{1} has {2} {3} in {4}, and {5} in {6}", "{1}的{2}在 {4} 中是 {3}，在 {6} 中是 {5}"}
	DesyncPlayer    = Phrase{"the player has {1} {2} in {3}, and {4} in {5}", "角色的 {1} 在 {3} 中是 {2}，在 {5} 中是 {4}"}
	DesyncOnlyIn    = Phrase{"{1} is only in {2}", "{1}只存在于 {2} 中"}
	DesyncType      = Phrase{"type", "类型"}
	DesyncCenter    = Phrase{"center", "中心"}
	DesyncRadius    = Phrase{"radius", "半径"}
	DesyncHalfSize  = Phrase{"half size", "半尺寸"}
	DesyncRight     = Phrase{"right axis", "右轴（right）"}
	DesyncForward   = Phrase{"forward axis", "前轴（forward）"}
)
