package text

// The head of the HTML report.
var (
	ReportTitle          = Phrase{"Collision report", "碰撞检查报告"}
	ReportNothingChecked = Phrase{"Nothing was checked.", "没有完成任何检查。"}
	ReportOneBreaks      = Phrase{"The hero can get into a wall.", "英雄可以穿墙。"}
	ReportSomeBreak      = Phrase{"A hero can get into a wall in {1} of {2} checks.", "{2} 项检查中，有 {1} 项发现英雄可以穿墙。"}
	ReportOtherErrors    = Phrase{"No breach was found at these speeds, but there are other errors.", "在下列速度下未发现穿墙，但存在其他错误。"}
	ReportNoneProved     = Phrase{"No error was found, but nothing was proved.", "未发现错误，但也未能证明安全。"}
	ReportSomeProved     = Phrase{"No error was found, but only {1} of {2} checks proved a hero safe.", "未发现错误，但 {2} 项检查中只有 {1} 项证明了安全。"}
	ReportProvedWithGaps = Phrase{"Proved safe from breaches, but the search for other findings left something out.", "已证明不会穿墙，但对其他问题的搜索并不完整。"}
	ReportAllProved      = Phrase{"Proved: no hero below can get into a wall.", "已证明：下列英雄都不会穿墙。"}
)

// Its verdict table.
var (
	ReportLevel       = Phrase{"Level", "关卡"}
	ReportHero        = Phrase{"Hero", "英雄"}
	ReportRadius      = Phrase{"Radius", "半径"}
	ReportSpeed       = Phrase{"Speed", "速度"}
	ReportVerdict     = Phrase{"Verdict", "结论"}
	ReportFindings    = Phrase{"Findings", "发现的问题"}
	ReportSafe        = Phrase{"Safe", "安全"}
	ReportBreaks      = Phrase{"Breaks", "会穿墙"}
	ReportUnknown     = Phrase{"Unknown", "未确定"}
	ReportNoVerdict   = Phrase{"No verdict", "无结论"}
	ReportUnchecked   = Phrase{"Not checked", "未检查"}
	ReportIncomplete  = Phrase{"Incomplete", "未完成"}
	ReportOneError    = Phrase{"1 error", "1 个错误"}
	ReportErrors      = Phrase{"{1} errors", "{1} 个错误"}
	ReportOneWarning  = Phrase{"1 warning", "1 个警告"}
	ReportWarnings    = Phrase{"{1} warnings", "{1} 个警告"}
	ReportOneAccepted = Phrase{"1 accepted", "1 个已接受"}
	ReportAccepted    = Phrase{"{1} accepted", "{1} 个已接受"}
	ReportNoneFound   = Phrase{"none found", "未发现"}
	ReportSwept       = Phrase{"The swept solver was used, so this says nothing of a game that runs the classic one.", "本次使用的是扫掠求解器，结果不适用于运行经典求解器的游戏。"}
	ReportBuried      = Phrase{"Nothing was explored: the body starts inside a collider.", "角色出生在碰撞体内部，因此没有进行搜索。"}
	ReportStopped     = Phrase{"The check was stopped before it ended.", "检查在完成前被中止。"}
	ReportOutOfBudget = Phrase{"The budget ran out.", "搜索预算已用完。"}
	ReportPartOfFloor = Phrase{"Not all of the floor was searched.", "还有部分地面没有搜索到。"}
	ReportSeeWarnings = Phrase{"The level may differ from its scene: see the warnings from the import ({1}).", "关卡与场景可能有出入，请查看导入警告（{1} 条）。"}
	ReportAllowed     = Phrase{"Allowed, and not listed: {1}.", "以下类型已设为允许，不予列出：{1}。"}
	ReportOmitted     = Phrase{"Only the first {1} of a kind are listed. Places left out: {2}.", "每类问题只列出前 {1} 个，另有 {2} 处未列出。"}
)

// What a verdict promises.
var (
	ReportPromise      = Phrase{"What a verdict promises", "结论的含义"}
	ReportAboutSafe    = Phrase{"Proved: no walk takes the hero's centre into or across a collider.", "已证明：无论怎么走，英雄的中心都不会进入或穿过碰撞体。"}
	ReportAboutBreaks  = Phrase{"A walk does, and it has been replayed.", "找到了会穿墙的走法，并已回放确认。"}
	ReportAboutUnknown = Phrase{"Neither was shown. It may still break.", "既没能证明安全，也没找到穿墙的走法，仍可能穿墙。"}
	ReportSearched     = Phrase{"The other kinds of finding come from a search, which can miss some. An accepted finding is counted but not listed, and changes no verdict.", "其他类型的问题靠搜索发现，可能有遗漏。已接受的问题只计数、不列出，也不影响结论。"}
	ReportRule         = Phrase{"A verdict is about one hero who starts at the spawn point, under the classic solver. On each tick the hero may take any horizontal direction of length 0.99 to 1.01, at any speed from 0 up to its own.", "每条结论针对一个从出生点出发的英雄，使用经典求解器。英雄每帧可以朝任意水平方向移动（方向向量的长度为 0.99 到 1.01），速度可以是 0 到自身速度之间的任意值。"}
	ReportOutside      = Phrase{"Outside the rule are directions of other lengths (a longer one acts as a higher speed), negative speeds, and positions set by skills.", "不在结论范围内的情况：其他长度的方向向量（更长相当于速度更快）、负速度，以及由技能直接设定的位置。"}
)

// Its maps and findings.
var (
	ReportImportWarnings = Phrase{"Warnings from the import ({1}): the verdicts are about the level as it was imported", "导入警告（{1} 条）：结论针对的是导入后的关卡"}
	ReportMoreWarnings   = Phrase{"And {1} more, which “contactlens import --all-warnings” lists.", "另有 {1} 条，可用“contactlens import --all-warnings”查看。"}
	ReportBodyFigures    = Phrase{"radius {1} · speed {2} · {3} s a tick", "半径 {1} · 速度 {2} · 每帧 {3} 秒"}
	ReportFloor          = Phrase{"floor that the hero can reach", "英雄能到达的地面"}
	ReportSpawn          = Phrase{"spawn point", "出生点"}
	ReportDoubt          = Phrase{"in doubt", "存疑之处"}
	ReportOneUnit        = Phrase{"1 unit", "1 单位"}
	ReportUnits          = Phrase{"{1} units", "{1} 单位"}
	ReportShaded         = Phrase{"The smallest colliders, {1} in all, are shown as shade.", "最小的 {1} 个碰撞体以阴影表示。"}
	ReportUnnumbered     = Phrase{"There is room to number {1} of the {2} findings. The others are dots.", "共 {2} 个问题，图上只标得下 {1} 个编号，其余以圆点表示。"}
	ReportError          = Phrase{"error", "错误"}
	ReportWarning        = Phrase{"warning", "警告"}
	ReportAdvice         = Phrase{"What to do", "修改建议"}
	ReportReproduce      = Phrase{"To reproduce it", "复现命令"}
	ReportScript         = Phrase{"The input that leads to it", "复现所用的输入"}
	ReportSlowest        = Phrase{"The slowest breach that was found, at speed {1}", "已找到的速度最低的穿墙走法（速度 {1}）"}
	ReportOpen           = Phrase{"Run a command from the folder where the check ran. With “open” in place of “run”, it shows the walk in the window.", "请在执行检查时所在的文件夹中运行命令。把“run”换成“open”，就能在窗口中查看这段走法。"}
	ReportTick           = Phrase{"Tick {1} · {2}", "第 {1} 帧 · {2}"}
	ReportBody           = Phrase{"the hero", "英雄"}
	ReportInput          = Phrase{"input", "输入方向"}
	ReportPredicted      = Phrase{"where the step would end", "预测位置"}
	ReportAdjust         = Phrase{"a collider's push", "碰撞体的推力"}
	ReportPause          = Phrase{"pause", "暂停动画"}
	ReportNotAnimated    = Phrase{"Only the first {1} findings are animated.", "只有前 {1} 个问题配有动画。"}
	ReportNearestOnly    = Phrase{"Of the other colliders, only the nearest {1} are drawn.", "其他碰撞体只画出了最近的 {1} 个。"}
)
