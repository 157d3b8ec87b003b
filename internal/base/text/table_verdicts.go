package text

// The table of heroes.
var (
	Heroes          = Phrase{"Heroes", "英雄"}
	Hero            = Phrase{"hero", "英雄"}
	HeroNumber      = Phrase{"hero {1}", "英雄 {1}"}
	TunedHero       = Phrase{"this walk", "临时角色"}
	HeroTip         = Phrase{"Radius {1}, top speed {2}. Click to see its findings and walk as it.", "半径 {1}，最高速度 {2}。单击可查看该英雄的问题，并切换为该英雄。"}
	AddHero         = Phrase{"Add a hero", "添加英雄"}
	RemoveHero      = Phrase{"Remove", "移除"}
	TopSpeed        = Phrase{"top speed", "最高速度"}
	AboutTopSpeed   = Phrase{"The highest speed that it can have, buffs included", "算上各种增益后能达到的最高速度"}
	HeroesIn        = Phrase{"The heroes are kept in {1}", "英雄列表保存在 {1}"}
	RemoveHeroTitle = Phrase{"Remove this hero?", "要移除这个英雄吗？"}
	RemoveHeroBody  = Phrase{"“{1}” is taken out of {2}. Undo does not bring it back.", "“{1}”将从 {2} 中删除，无法撤销。"}
	SaveForProject  = Phrase{"Heroes and accepted findings are kept in a project file beside the level, so the level needs a file first.", "英雄和已忽略的问题会保存在关卡旁边的项目文件里，所以要先保存关卡。"}
	ProjectNotSaved = Phrase{"The project file was not changed.", "项目文件没有改动。"}
	ProjectLayout   = Phrase{"it is laid out in a way that cannot be edited here: change it in a text editor", "这个文件的写法无法在窗口中修改，请用文本编辑器修改"}
	Stop            = Phrase{"Stop", "停止"}

	NotChecked      = Phrase{"not checked", "尚未检查"}
	Checking        = Phrase{"checking…", "正在检查…"}
	OutOfDate       = Phrase{"out of date", "结论已过期"}
	CannotCheck     = Phrase{"cannot be checked", "无法检查"}
	ShortSafe       = Phrase{"proved safe", "已证明安全"}
	ShortSafeBut    = Phrase{"other errors", "有其他错误"}
	ShortBreaks     = Phrase{"breaks", "会穿墙"}
	ShortBreaksFrom = Phrase{"breaks from {1}", "≥{1} 会穿墙"}
	ShortUnknown    = Phrase{"not proved", "未能证明"}
	VerdictFor      = Phrase{"Radius {1}, speed {2}: {3}.", "半径 {1}，速度 {2}：{3}。"}
	CheckOutdated   = Phrase{"That was before the last change.", "这是上次修改之前的结论。"}
	Buried          = Phrase{"The body starts inside a collider, so nothing was searched.", "角色出生在碰撞体内部，因此没有搜索。"}
	PartOfFloor     = Phrase{"The search did not get to all of the floor.", "搜索没有覆盖全部地面。"}
	ClickFinding    = Phrase{"Click a finding to watch it.", "点击列表中的问题即可观看演示。"}
	AboutVerdicts   = Phrase{"Safe means that no way of steering, at this speed or a lower one, takes the hero's centre into a collider. Dashes, blinks and negative speeds are not covered, nor is input that is not of length 1.", "“安全”是指在不超过这个速度时，无论怎样操作，英雄的中心都不会进入碰撞体。冲刺、闪现、负速度以及长度不为 1 的输入不在此列。"}
)

// The findings.
var (
	AboutCheck      = Phrase{"A check tries every direction and every speed up to each hero's. It proves that the walls hold, or lists where movement breaks.", "检查会为每个英雄尝试所有方向，以及不超过其最高速度的所有速度：要么证明不会穿墙，要么列出出问题的位置。"}
	OpenEdges       = Phrase{"no outer walls", "允许走出地图"}
	AboutOpenEdges  = Phrase{"Tick this if the level is meant to be open, so that walking out of it is no error.", "如果关卡本来就是开放的，请勾选此项，走出关卡就不算错误。"}
	AdviceOpenEdges = Phrase{"Tick “{1}” if the level is meant to be open.", "如果关卡本来就是开放的，请勾选“{1}”。"}
	FindingCounts   = Phrase{"Errors found: {1} · Warnings: {2}", "发现错误 {1} 个，警告 {2} 个"}
	AllMended       = Phrase{"The old findings no longer happen. A check may find new ones.", "原有问题都不再出现，但仍可能查出新问题。"}
	SomeBreak       = Phrase{"Findings that still happen: {1} of {2}", "仍然存在的问题：{1} / {2}"}
	Mended          = Phrase{"no longer happens", "已不再出现"}
	NotFoundAgain   = Phrase{"not found by the last check", "最近一次检查没有再发现"}
	Accepted        = Phrase{"accepted", "已忽略"}
	Accept          = Phrase{"Accept", "忽略"}
	AboutAccept     = Phrase{"Say in the project file that this is meant, so that it no longer fails a check. Click again to take that back.", "在项目文件中记下这是有意为之，检查时就不再算作问题。再次点击可撤回。"}
	WhyAccept       = Phrase{"why it is meant", "忽略原因"}
	WatchAgain      = Phrase{"Watch", "重播"}
	WhatHelps       = Phrase{"What helps", "怎么改"}
)

// Fixes and the report.
var (
	Fix              = Phrase{"Fix", "修复"}
	FixAll           = Phrase{"Fix all", "全部修复"}
	AboutFix         = Phrase{"Look for a small change that mends this. It is shown before it is made.", "寻找能解决这个问题的小改动，会先预览，不会直接修改。"}
	AboutFixAll      = Phrase{"Look for small changes that make the level safe for every hero. They are shown before they are made.", "寻找能让所有英雄都安全的少量改动，会先预览，不会直接修改。"}
	SeekingFix       = Phrase{"Looking for small changes, and checking them. A large map takes up to a minute.", "正在寻找并验证改动，较大的地图可能需要一分钟。"}
	UseFix           = Phrase{"Use it", "采用"}
	ClosePassages    = Phrase{"Close", "封死"}
	WidenPassages    = Phrase{"Widen", "加宽"}
	AboutPassages    = Phrase{"A passage is too tight, and must be closed or widened. Look at both, and use one.", "有通道太窄，只能封死或加宽。两种方案都可以预览，请选一种。"}
	LeftOver         = Phrase{"Not mended", "未能修复"}
	ChangeNumber     = Phrase{"Change {1}", "改动 {1}"}
	ChangeCosts      = Phrase{"Change {1} · floor −{2}", "改动 {1} · 地面 −{2}"}
	SaveReport       = Phrase{"Report", "报告"}
	AboutReport      = Phrase{"Save the verdicts and an animation of each finding as one web page", "把检查结论和每个问题的动画保存为一个网页文件"}
	ReportNeedsCheck = Phrase{"A report needs every hero's verdict. Check the level, and let that finish.", "生成报告需要所有英雄的检查结论，请先检查关卡并等待完成。"}
)
