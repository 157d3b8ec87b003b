package text

// Reading and writing files.
var (
	FileUnreadable  = Phrase{"cannot read {1}: {2}", "无法读取 {1}：{2}"}
	FileUnwritable  = Phrase{"cannot write {1}: {2}", "无法写入 {1}：{2}"}
	FileUnsavable   = Phrase{"cannot save {1}: {2}", "无法保存 {1}：{2}"}
	FileIsFolder    = Phrase{"it is a folder", "这是一个文件夹"}
	FileInFolder    = Phrase{"it is a folder: name a file in it", "这是一个文件夹，请指定其中的文件"}
	FileIsReadOnly  = Phrase{"it is read-only", "该文件是只读的"}
	FileIsBinary    = Phrase{"it is a binary file, and levels, Unity text scenes and replays are all text", "这是二进制文件，而关卡、Unity 文本场景和回放都是文本文件"}
	FileIsTooLong   = Phrase{"it is over the limit of {1} bytes", "文件超过了 {1} 字节的上限"}
	FileIsInput     = Phrase{"this command reads that file, so choose another name", "本命令要读取该文件，请换一个文件名"}
	FileIsBareLog   = Phrase{"{1} is a game log, which holds no level", "{1} 是游戏日志，其中不含关卡"}
	FileIsLevel     = Phrase{"{1} is a level, not a replay or a game log: `contactlens run --record` makes a replay of it", "{1} 是关卡，不是回放或游戏日志：可以用 `contactlens run --record` 为它录制回放"}
	FileOrBuiltin   = Phrase{"{1}; the built-in levels are {2}, and the built-in match is named {3}", "{1}；内置关卡有 {2}，内置对局名为 {3}"}
	FileRestarted   = Phrase{"another game has begun in the file", "文件中开始了新的一局"}
	FileChanged     = Phrase{"the file has changed on disk", "磁盘上的文件已被修改"}
	FileNotNamed    = Phrase{"the level has no file yet: save it under a name", "关卡还没有对应的文件，请先命名保存"}
	FileUnityName   = Phrase{"{1} is the name of a Unity file, and a level is not one: use a name that ends in .yaml", "{1} 是 Unity 文件的名字，不能用于关卡：请使用以 .yaml 结尾的文件名"}
	FileOfOtherSort = Phrase{"{1} would replace that file, which holds {2}: choose another name, or delete the file first", "该文件的内容是{2}，不能用{1}覆盖：请换一个文件名，或先删除该文件"}
	FileNotJudged   = Phrase{"the file that is there cannot be read, to see what would be lost: {1}", "无法读取已有的文件，不能确定覆盖会丢失什么：{1}"}
)

// What a file holds.
var (
	SortLevel   = Phrase{"a level", "关卡"}
	SortReplay  = Phrase{"a replay", "回放"}
	SortLog     = Phrase{"a game log", "游戏日志"}
	SortScript  = Phrase{"an input script", "输入脚本"}
	SortPicture = Phrase{"a picture", "图片"}
	SortReport  = Phrase{"a report", "检查报告"}
	SortProject = Phrase{"a project's settings", "项目设置"}
	SortScene   = Phrase{"a scene", "场景"}
	SortUnity   = Phrase{"Unity's data", "Unity 数据"}
	SortBinary  = Phrase{"binary data", "二进制数据"}
	SortText    = Phrase{"other text", "其他文本"}
)

// Drafts.
var (
	DraftUnreadable = Phrase{"cannot restore the draft {1}: {2}", "无法恢复草稿 {1}：{2}"}
	DraftInUse      = Phrase{"another window has taken it up", "另一个窗口正在使用它"}
)
