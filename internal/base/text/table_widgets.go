package text

// Why a field refuses something.
var (
	FieldNotANumber  = Phrase{"{1} is not a number", "{1} 不是数字"}
	FieldTooLarge    = Phrase{"{1} is too large", "{1} 数值过大"}
	FieldTooLong     = Phrase{"the text is too long: a field holds at most {1} characters", "文本过长：输入框最多容纳 {1} 个字符"}
	FieldCannotCopy  = Phrase{"cannot copy: {1}", "无法复制：{1}"}
	FieldCannotPaste = Phrase{"cannot paste: {1}", "无法粘贴：{1}"}
)

// ClipboardSilent is why copying or pasting failed.
var ClipboardSilent = Phrase{"the clipboard does not answer", "剪贴板没有响应"}
