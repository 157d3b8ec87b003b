package text

// A level file as a whole.
var (
	LevelFileEmpty        = Phrase{`the file is empty: a level needs at least "colliders: []"`, "文件是空的：关卡至少要有一行“colliders: []”"}
	LevelFileTooLarge     = Phrase{"the file is over the limit of {1} MB for a level", "文件超过了关卡的大小上限 {1} MB"}
	LevelAliasesTooLarge  = Phrase{"with its aliases expanded, the file is over the limit of {1} MB for a level", "展开别名后，文件超过了关卡的大小上限 {1} MB"}
	LevelTooManyValues    = Phrase{"the level is over the limit of {1} keys and values", "关卡中键和值的总数超过了上限 {1}"}
	LevelSurplusValues    = Phrase{"the level has far more keys and values than it can use", "关卡中的键和值远多于所需"}
	LevelTooManyColliders = Phrase{"the level is over the limit of {1} colliders", "关卡的碰撞体数量超过了上限 {1}"}
	LevelTooDeep          = Phrase{"the level is nested too deeply for a file with so many comments", "文件的注释太多，嵌套又太深，无法读取"}
	LevelTagDirective     = Phrase{"a level cannot have a %TAG directive", "关卡中不能使用 %TAG 指令"}
	LevelSecondDocument   = Phrase{"a second document starts here, but a file holds one level", "从这里开始是第二个 YAML 文档，但一个文件只能有一个关卡"}
	LevelNotUTF8          = Phrase{"the level is not valid UTF-8", "关卡不是有效的 UTF-8 文本"}
	LevelVersionUnknown   = Phrase{"unknown version {1}: this release reads version {2}", "未知的格式版本 {1}：本程序读取的是版本 {2}"}
	LevelVersionNewer     = Phrase{"version {1} is newer than this release, which reads version {2}: update contactlens", "格式版本 {1} 太新，本程序只能读取版本 {2}：请升级 contactlens"}
	LevelMoreErrors       = Phrase{"more errors follow", "后面还有更多错误"}
	LevelInCollider       = Phrase{"collider #{1}: {2}", "碰撞体 #{1}：{2}"}
)

// The keys of a level file.
var (
	MappingLevel    = Phrase{"the level", "关卡"}
	MappingPlayer   = Phrase{"the player", "角色（player）"}
	MappingCollider = Phrase{"a collider", "碰撞体"}
	MappingPoint    = Phrase{"a point", "坐标"}
	MappingEmpty    = Phrase{"{1} is empty: write it as in {2}", "{1}的内容是空的：请参照 {2} 填写"}
	MappingWanted   = Phrase{"{1} needs keys and values, as in {2}, not {3}", "{1}应写成键值对，例如 {2}，而不是{3}"}
	MergeLoops      = Phrase{"merge keys refer to themselves, or are nested more than {1} deep", "合并键引用了自身，或嵌套超过了 {1} 层"}
	MergeRepeated   = Phrase{`the key "<<" is repeated: merge several as in <<: [*a, *b]`, "键“<<”重复：要合并多项，请写成 <<: [*a, *b]"}
	KeyRepeated     = Phrase{"the key {1} is repeated", "键{1}重复"}
	KeyNotWord      = Phrase{"a key must be a word, not {1}", "键必须是一个单词，而不是{1}"}
	KeyUnknown      = Phrase{"unknown key {1} in {2}{3}", "{2}中有未知的键{1}{3}"}
	ColliderLacks   = Phrase{"a collider needs {1}", "碰撞体缺少{1}"}
	CylinderLacks   = Phrase{"a cylinder needs {1}", "圆柱缺少{1}"}
	BoxLacks        = Phrase{"a box needs {1}", "盒体缺少{1}"}
	BoxLacksAxis    = Phrase{"a box with one axis also needs {1}", "盒体给出了一个轴，就还需要{1}"}
	PointLacks      = Phrase{"{1} needs {2}", "{1} 缺少{2}"}
	CylinderRefuses = Phrase{`a cylinder has no {1}: it takes "radius"`, "圆柱不能有{1}：它的大小由“radius”决定"}
	BoxRefuses      = Phrase{`a box has no {1}: it takes "size"`, "盒体不能有{1}：它的大小由“size”决定"}
	BoxRefusesBoth  = Phrase{`a box has either {1} or the axes "right" and "forward", not both`, "盒体的朝向要么用{1}，要么用“right”和“forward”两个轴，不能同时使用"}
)

// The values of a level file.
var (
	KindText         = Phrase{"text", "文本"}
	KindName         = Phrase{"a name", "名称"}
	KindNumber       = Phrase{"a number", "数字"}
	KindList         = Phrase{"a list", "列表"}
	KindMapping      = Phrase{"keys and values", "键值对"}
	KindPoint        = Phrase{"[x, z]", "坐标 [x, z]"}
	ValueEmpty       = Phrase{"{1} has an empty value: it needs {2}", "{1} 的值是空的：应填写{2}"}
	ValueOfOtherKind = Phrase{"{1} needs {2}, not {3}", "{1} 应是{2}，而不是{3}"}
	ValueTagged      = Phrase{"{1} has the unknown tag {2}: put text that starts with ! in quotes", "{1} 带有未知的标签{2}：以 ! 开头的文本请加上引号"}
	ValueUnknown     = Phrase{"unknown {1} {2}{3}", "未知的 {1} 值{2}{3}"}
	ValueTooLarge    = Phrase{"{1} {2} is too large, far past the limit", "{1} 的值{2}太大，远远超出了范围"}
	ValueNotNumber   = Phrase{"{1} {2} is not a number{3}", "{1} 的值{2}不是数字{3}"}
	PointWanted      = Phrase{"{1} needs [x, z] or {2}, not {3}", "{1} 应写成 [x, z] 或 {2}，而不是{3}"}
	PointTooLong     = Phrase{"{1} has {2} numbers, but a list is [x, z]: for a decimal comma use a point, and for a height write {3}", "{1} 有 {2} 个数字，但列表只能是 [x, z]：小数请用小数点而不是逗号，带高度时请写成 {3}"}
	PointNoComma     = Phrase{"{1} needs two numbers with a comma between them, [x, z]{2}", "{1} 需要两个用逗号隔开的数字，即 [x, z]{2}"}
	PointEmpty       = Phrase{"{1} needs two numbers, [x, z]", "{1} 需要两个数字，即 [x, z]"}
	CollidersEmpty   = Phrase{"colliders has an empty value: write [] for none", "colliders 的值是空的：没有碰撞体时请写 []"}
	CollidersWanted  = Phrase{`colliders needs a list with "- " before each entry, not {1}`, "colliders 应是每项以“- ”开头的列表，而不是{1}"}
)

// Values that are out of bounds.
var (
	FaultOfPlayer     = Phrase{"player: {1}", "角色：{1}"}
	FaultOfNumbered   = Phrase{"{1} #{2}: {3}", "{1} #{2}：{3}"}
	FaultLevelName    = Phrase{"the name is not valid UTF-8", "名称不是有效的 UTF-8 文本"}
	FaultColliderName = Phrase{"name or path is not valid UTF-8", "name 或 path 不是有效的 UTF-8 文本"}
	FaultCoordinate   = Phrase{"{1} {2} is past the limit of ±{3} for a coordinate", "{1} {2} 超出了坐标范围 ±{3}"}
	FaultNotPositive  = Phrase{"{1} is not positive once rounded to 1/{2}", "{1} 按 1/{2} 取整后必须大于 0"}
	FaultOverLimit    = Phrase{"{1} is over the limit of {2}", "{1} 超过了上限 {2}"}
	FaultAxis         = Phrase{"{1} {2} is an axis, and must be about 1 long (0.9 to 1.1)", "{1} {2} 是一个轴，长度必须接近 1（0.9 到 1.1）"}
	FaultYaw          = Phrase{"yaw {1} is past the limit of ±{2} degrees", "yaw {1} 超出了 ±{2} 度的范围"}
	FaultEnum         = Phrase{"{1} number {2} is unknown", "{1} 的编号 {2} 无效"}
)

// Advice that ends a message about a level file.
var (
	TipDidYouMean      = Phrase{": did you mean {1}?", "：是不是想写{1}？"}
	TipUseOneOf        = Phrase{": use {1}", "：请使用 {1}"}
	TipBelongsTo       = Phrase{": it belongs to {1}, so check the indentation", "：它属于{1}，请检查缩进"}
	TipDecimalPoint    = Phrase{": use a decimal point, not a comma, and no thousands separator", "：小数请用小数点而不是逗号，也不要加千位分隔符"}
	TipPlainNumber     = Phrase{": write a finite decimal such as -1.5, without a unit", "：请写成 -1.5 这样的十进制数，不要带单位"}
	TipCommaBefore     = Phrase{": if the comma before it is a decimal comma, use a point", "：如果它前面的逗号表示小数点，请改成“.”"}
	TipSpaceAfterColon = Phrase{": put a space after the colon", "：请在冒号后加一个空格"}
	TipSpaceAfterDash  = Phrase{": put a space after the dash", "：请在“-”后加一个空格"}
	TipLastComma       = Phrase{": remove the comma at its end", "：请删除末尾的逗号"}
	TipComment         = Phrase{": a comment begins with a space and #", "：注释要以空格加 # 开头"}
	TipSquareBrackets  = Phrase{": a point stands in square brackets", "：坐标要写在方括号里"}
	TipTab             = Phrase{" (the line is indented with a tab: use spaces)", "（这一行用了制表符缩进，请改用空格）"}
	TipMergeConflict   = Phrase{" (the line marks a merge conflict)", "（这一行是合并冲突的标记）"}
	TipCodeFence       = Phrase{" (the line is a Markdown code fence: remove it)", "（这一行是 Markdown 的代码块标记，请删除）"}
	TipFullWidth       = Phrase{" ('{1}' is a full-width character: type {2})", "（“{1}”是全角字符，请改用半角的 {2}）"}
	TipDash            = Phrase{" ('{1}' is a typographic dash: type '-')", "（“{1}”不是半角减号，请改用“-”）"}
	TipCurlyQuote      = Phrase{" ('{1}' is a typographic quote: type a straight one)", "（{1} 是弯引号，请改用半角直引号）"}
	TipInvisible       = Phrase{" ({1} is an invisible character: remove it, or type a plain space)", "（{1} 是不可见字符，请删除或改成普通空格）"}
)

// Faults in the syntax of YAML. Those that begin as the parser's errors do are in its words.
var (
	YAMLBad             = Phrase{"bad YAML: {1}{2}", "YAML 语法错误：{1}{2}"}
	YAMLControl         = Phrase{"the control character {1} is not allowed in YAML", "YAML 中不能出现控制字符 {1}"}
	YAMLAlias           = Phrase{"{1}: put text that starts with * in quotes", "{1}。以 * 开头的文本请加上引号"}
	YAMLUnknownAnchor   = Phrase{"unknown anchor", "引用了未定义的锚点"}
	YAMLOpenBracket     = Phrase{"{1} by line {2}, column {3}: the bracket here may not be closed", "到第 {2} 行第 {3} 列为止{1}，此处的括号可能没有闭合"}
	YAMLOpenQuote       = Phrase{"the quote here is not closed", "此处的引号没有闭合"}
	YAMLNoCommaOr       = Phrase{"did not find expected ',' or '{1}'", "缺少“,”或“{1}”"}
	YAMLNoColon         = Phrase{"could not find expected ':': write key: value, with a space after the colon", "缺少冒号。请写成“键: 值”，冒号后要有空格"}
	YAMLBadStart        = Phrase{"found character that cannot start any token", "此处不能以这个字符开头"}
	YAMLReserved        = Phrase{"{1}: put text that starts with @, ` or % in quotes", "{1}。以 @、` 或 % 开头的文本请加上引号"}
	YAMLStrayColon      = Phrase{`mapping values are not allowed in this context: check the indentation and the colon on the line above, or put text that holds ": " in quotes`, "此处不能出现键值对。请检查缩进和上一行的冒号；含有“: ”的文本请加上引号"}
	YAMLIndentation     = Phrase{"{1}: check the indentation", "{1}，请检查缩进"}
	YAMLNoKey           = Phrase{"did not find expected key", "此处应是一个键"}
	YAMLNoDash          = Phrase{"did not find expected '-' indicator", "此处应是以“-”开头的列表项"}
	YAMLNoContent       = Phrase{"did not find expected node content", "此处缺少值"}
	YAMLNoDocument      = Phrase{"did not find expected <document start>", "文档结束后还有多余的内容"}
	YAMLNoName          = Phrase{"did not find expected alphabetic or numeric character", "此处应是字母或数字"}
	YAMLNoLineEnd       = Phrase{"did not find expected comment or line break", "此处应换行，或只写注释"}
	YAMLStrayEntry      = Phrase{"block sequence entries are not allowed in this context", "此处不能出现列表项"}
	YAMLTooDeep         = Phrase{"exceeded max depth of 10000", "嵌套超过了 10000 层"}
	YAMLStrayKey        = Phrase{"mapping keys are not allowed in this context", "此处不能出现键"}
	YAMLBadEscape       = Phrase{"found unknown escape character", "未知的转义字符"}
	YAMLNoHex           = Phrase{"did not find expected hexdecimal number", "此处应是十六进制数"}
	YAMLBadCode         = Phrase{"found invalid Unicode character escape code", "转义的 Unicode 编码无效"}
	YAMLBackslash       = Phrase{`{1}: between double quotes \ begins an escape, so write \\, or / in a path`, `{1}。双引号中的 \ 表示转义，请写成 \\，路径中也可以用 /`}
	YAMLCrampedKey      = Phrase{"{1} needs a space after the colon", "{1}的冒号后要有一个空格"}
	YAMLCrampedDash     = Phrase{"an entry of a list needs a space after the dash", "列表项的“-”后要有一个空格"}
	YAMLUnopened        = Phrase{"a closing bracket has no opening one, here or nearby", "此处或附近有一个右括号没有对应的左括号"}
	YAMLCrossedBrackets = Phrase{"this bracket is not of the kind that was opened last", "此处的括号与最近的左括号不是同一种"}
	YAMLForeignComment  = Phrase{"a comment begins with #, and not with // or /*", "注释要以 # 开头，不能用 // 或 /*"}
	YAMLStrayComma      = Phrase{"this comma is one too many: remove it", "此处多了一个逗号，请删除"}
	YAMLNoSeparator     = Phrase{"a comma or a colon is missing, here or just before", "此处或前面不远处缺少逗号或冒号"}
	YAMLOddQuotes       = Phrase{"a quote on this line is not closed", "这一行有引号没有闭合"}
	PathWithControl     = Phrase{"the path {1} holds a control character", "路径{1}中含有控制字符"}
	YAMLTabIndent       = Phrase{"found a tab character that violates indentation", "缩进中不能有制表符"}
)
