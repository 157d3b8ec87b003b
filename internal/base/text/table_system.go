package text

// Drives, wildcards, and files that other programs hold.
var (
	Drives      = Phrase{"Drives", "驱动器"}
	FileIsHeld  = Phrase{"another program has it open, or you may not replace it: close it there and try again", "该文件正被其他程序占用，或者没有替换它的权限。请在该程序中关闭后重试"}
	FileNoMatch = Phrase{"no file matches this pattern", "没有与该通配符匹配的文件"}
)
