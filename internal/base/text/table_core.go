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
