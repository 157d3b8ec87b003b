package text

// Punctuation, and the places that errors begin with.
var (
	ListComma      = Phrase{", ", "、"}
	Labelled       = Phrase{"{1}: {2}", "{1}：{2}"}
	PlaceInFile    = Phrase{"{1}:{2}", "{1} {2}"}
	LineAndColumn  = Phrase{"{1}:{2}: {3}", "第 {1} 行第 {2} 列：{3}"}
	atLine         = Phrase{"{1}:{2}: {3}", "{1} 第 {2} 行：{3}"}
	alone          = Phrase{"{1}", "{1}"}
	eitherOr       = Phrase{"{1} or {2}", "{1} 或 {2}"}
	quotationMarks = Phrase{`"{1}"`, "“{1}”"}
)

// Errors of the operating system. In English its own words are shown.
var (
	noSuchFile       = Phrase{"no such file or folder", "文件或文件夹不存在"}
	permissionDenied = Phrase{"permission denied", "没有访问权限"}
	fileExists       = Phrase{"the file exists", "文件已存在"}
	diskFull         = Phrase{"the disk is full", "磁盘空间不足"}
	overQuota        = Phrase{"the disk quota is used up", "已超出磁盘配额"}
	fileTooLarge     = Phrase{"the file is too large", "文件过大"}
	readOnlyDisk     = Phrase{"the disk is read-only", "磁盘是只读的"}
	isFolder         = Phrase{"it is a folder", "这是文件夹，不是文件"}
	notFolder        = Phrase{"a part of the path is not a folder", "路径中有一级不是文件夹"}
	folderNotEmpty   = Phrase{"the folder is not empty", "文件夹不是空的"}
	nameTooLong      = Phrase{"the name is too long", "文件名过长"}
	badFileName      = Phrase{"the name or the operation is not valid", "文件名或操作无效"}
	linkLoop         = Phrase{"too many levels of links", "符号链接层数过多"}
	tooManyOpenFiles = Phrase{"too many open files", "打开的文件过多"}
	fileInUse        = Phrase{"another program is using the file", "文件正被其他程序占用"}
	deviceFailed     = Phrase{"the device failed", "设备读写出错"}
	endsEarly        = Phrase{"the file ends too early", "文件意外结束"}
)

// Numbers and names that cannot be read.
var (
	DecimalRefused = Phrase{"{1} is {2}", "值{1}{2}"}
	DecimalSyntax  = Phrase{"not a number", "不是数字"}
	DecimalRange   = Phrase{"too large", "太大"}
	SolverUnknown  = Phrase{"unknown solver {1}: use classic or swept", "未知的求解器{1}：请使用 classic 或 swept"}
)

// Text files.
var (
	EmptyFile         = Phrase{"the file is empty", "文件是空的"}
	EncodingUTF32     = Phrase{"the file is in UTF-32: save it as UTF-8", "文件是 UTF-32 编码：请另存为 UTF-8"}
	EncodingZeroByte  = Phrase{"a zero byte: the file is damaged, or is not UTF-8 or UTF-16 text", "出现了空字节：文件已损坏，或者不是 UTF-8 或 UTF-16 文本"}
	EncodingNotUTF8   = Phrase{"byte {1} is not UTF-8: the file may be in another encoding, such as GBK or Windows-1252 (ANSI); save it as UTF-8", "字节 {1} 不是有效的 UTF-8：文件可能用了 GBK 或 Windows-1252（ANSI）等其他编码，请另存为 UTF-8"}
	EncodingHalfUTF16 = Phrase{"half of a UTF-16 character: the file is cut off or damaged", "UTF-16 字符不完整：文件被截断或已损坏"}
)

// The limits of a body.
var (
	BodyTooFar         = Phrase{"the body at {1} is past the limit of ±{2}", "角色位于 {1}，超出了 ±{2} 的范围"}
	BodyStartTooFar    = Phrase{"position {1} is past the limit of ±{2}", "位置 {1} 超出了 ±{2} 的范围"}
	BodyRadiusZero     = Phrase{"radius {1} is not positive once rounded to 1/1024", "半径按 1/1024 取整后为 {1}，必须大于 0"}
	BodyRadiusTooLarge = Phrase{"radius {1} is over the limit of {2} for a body", "半径 {1} 超过了角色半径的上限 {2}"}
	BodyDTZero         = Phrase{"dt {1} is not positive once rounded to 1/1024", "dt 按 1/1024 取整后为 {1}，必须大于 0"}
	BodySpeedZero      = Phrase{"speed {1} is not positive once rounded to 1/1024", "速度按 1/1024 取整后为 {1}，必须大于 0"}
	BodySpeedNegative  = Phrase{"speed {1} is negative", "速度 {1} 是负数"}
	BodyStepTooLong    = Phrase{"speed {1} × dt {2} is over the limit of {3} units of movement per tick", "速度 {1} × dt {2} 超过了每帧移动 {3} 个单位的上限"}
	BodyStepZero       = Phrase{"speed {1} × dt {2} is a step that rounds to nothing", "速度 {1} × dt {2} 得到的步长取整后为 0"}
	BodyInputTooLong   = Phrase{"the direction {1} is longer than the limit of {2}", "方向 {1} 的长度超过了上限 {2}"}
)
