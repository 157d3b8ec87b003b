package text

// Why the body moved as it did.
var (
	WhyStart       = Phrase{"Walk with {1} or the arrow keys. Each tick is explained here.", "用 {1} 或方向键行走。这里会解释每一帧的结果。"}
	WhyIdle        = Phrase{"No key is held, so nothing is detected and the body stays.", "没有输入，不做检测，角色保持不动。"}
	WhyLast        = Phrase{"Last contact, tick {1}: {2}", "最近一次接触（第 {1} 帧）：{2}"}
	WhyFree        = Phrase{"Nothing touches the predicted position, so the body moves the full {1}.", "预测位置没有碰到任何物体，角色完整移动了 {1}。"}
	WhyZeroNormal  = Phrase{"The body's centre is in {1}, so the normal is zero and nothing pushes back: the body walks on through it.", "角色中心已进入{1}，法线为零，没有任何推回：角色直接穿了过去。"}
	WhyHeadOn      = Phrase{"The input points straight into {1}, so no direction is left after correction and the move is undone.", "输入正对{1}，修正后方向为零，本次移动被撤销。"}
	WhyPulled      = Phrase{"The square root overshoots on a shape as large as {1}, so borderAdjust pulls the body in instead of pushing it out.", "{1}太大，开方结果偏大，borderAdjust 把角色往里拉而不是往外推。"}
	WhyPushedBack  = Phrase{"The predicted position is {2} deep in {1}, and borderAdjust pushes the body back to about where it was.", "预测位置陷入{1} {2}，borderAdjust 把角色几乎推回了原处。"}
	WhyGrazes      = Phrase{"The predicted position only just touches {1}, so the move stands as it is.", "预测位置刚好擦到{1}，移动保持不变。"}
	WhySlides      = Phrase{"The predicted position is {2} deep in {1}, so borderAdjust pushes the body out and it slides.", "预测位置陷入{1} {2}，borderAdjust 把角色推出，于是沿表面滑动。"}
	WhyNoCone      = Phrase{"The normals of {1} cancel, so there is no centre normal and the move is undone, even where the body would fit.", "{1}的法线相互抵消，没有中心法线，即使角色能通过，移动也被撤销。"}
	WhyInsideCone  = Phrase{"The reversed input is {1} off the centre normal, inside the {2} cone: the move is undone.", "反向输入偏离中心法线 {1}，落在 {2} 的锥形之内：移动被撤销。"}
	WhyOutsideCone = Phrase{"The reversed input is {1} off the centre normal, outside the {2} cone: the body slides along {3}, pushed by the sum of the borderAdjusts.", "反向输入偏离中心法线 {1}，落在 {2} 的锥形之外：角色被各 borderAdjust 之和推出，沿{3}滑动。"}
	WhyConeStalls  = Phrase{"The reversed input is {1} off the centre normal, outside the {2} cone, but the borderAdjusts together push the body back to about where it was.", "反向输入偏离中心法线 {1}，落在 {2} 的锥形之外，但各 borderAdjust 之和把角色几乎推回了原处。"}
	WhyClear       = Phrase{"The way is clear, so the body moves the full {1}.", "前方没有阻挡，角色完整移动了 {1}。"}
	WhyRests       = Phrase{"The body touches {1}, and next to no part of the input leads on from there: it rests.", "角色贴着{1}，输入几乎没有可以继续前进的分量：角色停住。"}
	WhySweeps      = Phrase{"The body sweeps up to {1} and goes on with the part of the input that is left, for {2} of the {3} asked.", "角色扫掠到{1}，再按输入的剩余分量继续，移动了 {2}（请求 {3}）。"}
	WhyArrives     = Phrase{"The body sweeps up to {1} and comes to rest there, after {2} of the {3} asked.", "角色扫掠到{1}并停在那里，移动了 {2}（请求 {3}）。"}
	WhyFreed       = Phrase{"The body began inside a collider, so it was first put in the nearest free place, {1} away.", "角色起初陷在碰撞体中，先被移到了 {1} 之外最近的空位。"}
	WhyBounded     = Phrase{"The swept solver reached its bound on work, and stopped short in safety.", "扫掠求解器达到计算上限，安全地提前停下。"}

	Quoted        = Phrase{"“{1}”", "“{1}”"}
	Pair          = Phrase{"{1} and {2}", "{1}和{2}"}
	ManyColliders = Phrase{"{1} colliders", "{1} 个碰撞体"}
)

// What the inspector calls out.
var (
	Breach          = Phrase{"Breach", "穿墙"}
	NoteBreach      = Phrase{"The body's centre enters or crosses {1}. The solver tests only the predicted position: not the way there, nor where the pushes put the body.", "角色中心进入或穿过了{1}。求解器只检测预测位置，不检测途中，也不检测被推到的位置。"}
	Throws          = Phrase{"C# throws", "C# 抛出异常"}
	NoteThrows      = Phrase{"Every normal is at angle 0 to the input, so the C# library throws a null reference here. The walk goes on with the first normal.", "所有法线与输入的夹角都是 0，C# 库会在此抛出空引用异常。这里改用第一条法线继续。"}
	ZeroNormal      = Phrase{"Zero normal", "法线为零"}
	NoteZeroNormal  = Phrase{"{1} gives no normal and no push. That happens once the predicted centre is inside a box or within about 0.03 of it, or at the very middle of a cylinder.", "{1}没有给出法线，也没有推力。预测的中心位于盒体内部或距其约 0.03 以内，或正处于圆柱中心时，就会如此。"}
	Stalled         = Phrase{"Stalled", "卡住"}
	NoteStalled     = Phrase{"The body moved {1} of the {2} that was asked.", "请求移动 {2}，实际只移动了 {1}。"}
	PushedTwice     = Phrase{"Pushed twice", "重复推出"}
	NotePushedTwice = Phrase{"{1} and {2} push the same way, and both borderAdjusts are added: the body goes too far out.", "{1}和{2}朝同一方向推，两个 borderAdjust 被叠加：角色被推得过远。"}
	Bounded         = Phrase{"Bounded", "达到上限"}
	Freed           = Phrase{"freed", "脱困"}
)

// The names of things.
var (
	Box      = Phrase{"box", "盒体"}
	Cylinder = Phrase{"cylinder", "圆柱"}
	Idle     = Phrase{"idle", "静止"}
	Free     = Phrase{"free", "自由"}
	Slide    = Phrase{"slide", "滑动"}
	Blocked  = Phrase{"blocked", "受阻"}
	Classic  = Phrase{"classic", "经典"}
	Swept    = Phrase{"swept", "扫掠"}
	Untitled = Phrase{"Untitled level", "未命名关卡"}
	Unsaved  = Phrase{"*{1} (unsaved)", "*{1}（未保存）"}
	More     = Phrase{"… and {1} more", "……还有 {1} 项"}
	WithKey  = Phrase{"{1} ({2})", "{1}（{2}）"}
)

// The view.
var (
	LayerInput     = Phrase{"input", "输入"}
	LayerPredicted = Phrase{"predicted", "预测位置"}
	LayerPoints    = Phrase{"contact", "接触点"}
	LayerNormals   = Phrase{"normal", "法线"}
	LayerAdjusts   = Phrase{"borderAdjust", "borderAdjust"}
	LayerSum       = Phrase{"sum", "合计"}
	LayerDirection = Phrase{"corrected", "修正方向"}
	LayerCone      = Phrase{"centre normal, cone", "中心法线与锥形"}
	LayerTrail     = Phrase{"trail", "轨迹"}
	LayerNames     = Phrase{"names", "名称"}
	LayerGrid      = Phrase{"grid", "网格"}
	LayerLens      = Phrase{"lens", "放大镜"}

	CenterNormal  = Phrase{"centre normal", "中心法线"}
	ReversedInput = Phrase{"reversed input", "反向输入"}
	InsideCone    = Phrase{"inside the cone: {1}", "锥形之内：{1}"}
	OutsideCone   = Phrase{"outside the cone: {1}", "锥形之外：{1}"}
	Slides        = Phrase{"slides", "滑动"}
	NoCone        = Phrase{"normals cancel: {1}", "法线抵消：{1}"}
	Leg           = Phrase{"leg {1}", "第 {1} 段"}
	LensPower     = Phrase{"lens ×{1}", "放大镜 ×{1}"}
	LastContact   = Phrase{"last contact", "最近一次接触"}
	OneUnit       = Phrase{"1 unit", "1 单位"}
	Units         = Phrase{"{1} units", "{1} 单位"}
	UnityDraws    = Phrase{"as Unity draws it", "Unity 显示的形状"}
	DashedIsUnity = Phrase{"dashed is what Unity draws, solid what the game uses", "虚线是 Unity 显示的形状，实心是游戏使用的形状"}
	SweptInUse    = Phrase{"Swept solver in use. A PEPhysx game runs the classic one.", "正在使用扫掠求解器。PEPhysx 游戏运行的是经典求解器。"}
	PausedHint    = Phrase{"Paused. Space goes on; “{1}” walks one tick with the keys held.", "已暂停。空格继续；“{1}”按当前方向键走一帧。"}
)

// The inspector and its drawers.
var (
	Start      = Phrase{"Start", "起点"}
	TickNumber = Phrase{"Tick {1}", "第 {1} 帧"}
	Raw        = Phrase{"raw", "原始值"}
	Depth      = Phrase{"depth", "深度"}
	Touch      = Phrase{"touches at", "接触位置"}
	Corrects   = Phrase{"corrects the direction", "用于修正方向"}
	Cone       = Phrase{"Cone", "锥形"}
	HalfAngle  = Phrase{"half angle", "半角"}
	OffCenter  = Phrase{"{1} off centre", "偏离中心 {1}"}
	Move       = Phrase{"Move", "移动"}
	From       = Phrase{"from", "起始位置"}
	To         = Phrase{"{1} to", "{1}到"}
	Adjust     = Phrase{"adjust", "总修正量"}
	Position   = Phrase{"position", "位置"}

	Player = Phrase{"Player", "角色"}
	Layers = Phrase{"Layers", "图层"}
	Level  = Phrase{"Level", "关卡"}
	Check  = Phrase{"Check", "检查"}
	Edit   = Phrase{"Edit", "编辑"}
	Speed  = Phrase{"speed", "速度"}
	Radius = Phrase{"radius", "半径"}
	DT     = Phrase{"dt", "dt"}

	ClickCollider = Phrase{"Colliders: {1}. Click one to see its numbers.", "共 {1} 个碰撞体。点击其一可查看数值。"}
	Collider      = Phrase{"collider", "碰撞体"}
	Center        = Phrase{"centre", "中心"}
	Size          = Phrase{"size", "尺寸"}
	HalfSize      = Phrase{"half size", "半尺寸"}
	Yaw           = Phrase{"yaw", "偏航角"}
	RightAxis     = Phrase{"right", "right 轴"}
	ForwardAxis   = Phrase{"forward", "forward 轴"}
	Imported      = Phrase{"Imported from Unity", "从 Unity 导入"}
	Warnings      = Phrase{"Import warnings: {1}", "导入警告：{1}"}
	Branches      = Phrase{"Branches left behind", "已离开的分支"}
	BranchOf      = Phrase{"{1} ticks, ending at {2}", "{1} 帧，止于 {2}"}
	SavedFiles    = Phrase{"Saved files", "已保存的文件"}
)

// What a Unity import warns of.
var (
	WarnIgnoredSize   = Phrase{"The game ignores this size", "游戏会忽略这个尺寸，请改用物体自身的 Scale"}
	WarnTilted        = Phrase{"Not upright", "碰撞体倾斜，请只绕 Y 轴旋转"}
	WarnOtherHeight   = Phrase{"At another height", "与角色不在同一高度，实际阻挡范围更小"}
	WarnNegativeScale = Phrase{"Negative scale", "缩放为负，游戏中的行为会不同"}
	WarnZeroSize      = Phrase{"Zero size", "尺寸为零，未导入"}
	WarnMissingPrefab = Phrase{"Missing prefab", "找不到预制体，其中的碰撞体未导入"}
	WarnBinaryPrefab  = Phrase{"Binary prefab", "预制体不是文本格式，请设为 Force Text"}
	WarnModelPrefab   = Phrase{"Model prefab", "模型中的碰撞体未导入"}
	WarnUnplaced      = Phrase{"Cannot be placed", "所属预制体无法读取，未导入"}
	WarnMeshCollider  = Phrase{"Mesh collider", "网格碰撞体未导入"}
	WarnUnsupported   = Phrase{"Unsupported collider", "不支持这类碰撞体，未导入"}
	WarnSpawn         = Phrase{"Doubtful spawn point", "出生点在碰撞体内，或在所有碰撞体之外"}
)

// The toolbar and the timeline.
var (
	Open          = Phrase{"Open…", "打开…"}
	Save          = Phrase{"Save", "保存"}
	ClassicSolver = Phrase{"Classic solver", "经典求解器"}
	SweptSolver   = Phrase{"Swept solver", "扫掠求解器"}
	Both          = Phrase{"Both", "两者对比"}
	Reset         = Phrase{"Reset", "重置"}
	Fit           = Phrase{"Fit", "全图"}
	CheckLevel    = Phrase{"Check level", "检查关卡"}
	Keys          = Phrase{"Keys", "按键"}
	StepBack      = Phrase{"One tick back", "后退一帧"}
	StepOn        = Phrase{"One tick on", "前进一帧"}
	JumpBack      = Phrase{"Previous", "上一处"}
	JumpOn        = Phrase{"Next", "下一处"}
	JumpContact   = Phrase{"contact", "接触"}
	JumpCone      = Phrase{"cone", "锥形"}
	JumpStall     = Phrase{"stall", "卡住"}
	JumpFlagged   = Phrase{"flagged", "异常"}
	NoJump        = Phrase{"No further “{1}” that way.", "该方向没有更多“{1}”。"}
	Parting       = Phrase{"ghost differs", "与幽灵分歧"}
	BringBack     = Phrase{"Last branch", "上一分支"}
	Branched      = Phrase{"A new branch starts here. {1} brings the other one back.", "从这里开始新的分支。按 {1} 可找回原分支。"}
	SaveReplay    = Phrase{"Save replay", "保存回放"}
	Script        = Phrase{"Script", "脚本"}
	Screenshot    = Phrase{"Screenshot", "截图"}
)

// Ghosts.
var (
	Computed     = Phrase{"computed", "计算结果"}
	Recorded     = Phrase{"recorded", "记录结果"}
	FirstWalk    = Phrase{"first walk", "第一段回放"}
	SecondWalk   = Phrase{"second walk", "第二段回放"}
	Now          = Phrase{"now", "现在"}
	Before       = Phrase{"before", "修改前"}
	GhostParts   = Phrase{"Ghost ({1}): first differs at tick {2}", "幽灵（{1}）：第 {2} 帧首次分歧"}
	GhostAgrees  = Phrase{"Ghost ({1}): no difference", "幽灵（{1}）：没有差异"}
	GhostAbsent  = Phrase{"The ghost ({1}) does not have this tick.", "幽灵（{1}）没有这一帧。"}
	NotStated    = Phrase{"not stated", "未记录"}
	WalkingAgain = Phrase{"Walking the same keys again…", "正在按原来的按键重走…"}
	HashDiffers  = Phrase{"The hashes differ on this tick.", "这一帧的哈希不同。"}
	NoStart      = Phrase{"The log does not say where it starts, so the body began at the spawn point. If that is wrong, move it under Edit, or pass --spawn.", "日志没有记录起点，因此角色从出生点出发。若不对，请在“编辑”中移动出生点，或使用 --spawn。"}
	OtherLevel   = Phrase{"The two recordings have different colliders; diff names the first.", "两段回放的碰撞体不同；diff 命令可指出第一处。"}
)

// Checking.
var (
	AboutCheck    = Phrase{"Tries the eight key directions from everywhere that the player can reach, at the present speed, and lists where movement breaks. Click a finding to watch it.", "以当前速度，从角色能到达的每个位置尝试八个方向，列出移动出错的地方。点击一项即可观看。"}
	OpenEdges     = Phrase{"no outer walls", "没有外墙"}
	FindingCounts = Phrase{"Errors: {1} · Warnings: {2}", "错误：{1} · 警告：{2}"}
	Explored      = Phrase{"Tried {1} ticks at speed {2}, {3}. The floor it reached is shaded. A search is no proof.", "以速度 {2} 尝试了 {1} 帧，{3}。到达过的地面已着色。搜索不等于证明。"}
	Exhausted     = Phrase{"until no new place was left", "直到没有新的位置"}
	OutOfBudget   = Phrase{"until the budget ran out", "直到预算用完"}
	Cancelled     = Phrase{"until it was cancelled", "直到被取消"}
	Buried        = Phrase{"The body starts inside a collider, so nothing was searched.", "角色出生在碰撞体内部，因此没有搜索。"}
	CheckOutdated = Phrase{"The level has changed since. Check again to find new faults.", "关卡此后已有改动。请重新检查以发现新问题。"}
	AllMended     = Phrase{"No finding reproduces any more. {1} checks again.", "所有问题都不再重现。按 {1} 重新检查。"}
	SomeBreak     = Phrase{"Findings that still break: {1} of {2}", "仍会出错的问题：{1} / {2}"}
	Mended        = Phrase{"no longer reproduces", "不再重现"}
	StillBreaks   = Phrase{"still breaks", "仍会出错"}

	AdviceOpenEdges = Phrase{"Tick “{1}” if the level is meant to be open.", "如果关卡本来就是开放的，请勾选“{1}”。"}

	Escape   = Phrase{"Escape", "走出地图"}
	Trap     = Phrase{"Trap", "困死"}
	BadSpawn = Phrase{"Spawn overlaps", "出生点重叠"}
	Sink     = Phrase{"Sink", "陷入"}
	Jitter   = Phrase{"Jitter", "抖动"}
	Snag     = Phrase{"Snag", "挂住"}
)

// Editing.
var (
	AddBox        = Phrase{"+ Box", "+ 盒体"}
	AddCylinder   = Phrase{"+ Cylinder", "+ 圆柱"}
	Duplicate     = Phrase{"Duplicate", "复制"}
	Delete        = Phrase{"Delete", "删除"}
	Undo          = Phrase{"Undo", "撤销"}
	Redo          = Phrase{"Redo", "重做"}
	NothingToUndo = Phrase{"There is no edit to undo.", "没有可撤销的编辑。"}
	Name          = Phrase{"name", "名称"}
	Spawn         = Phrase{"spawn", "出生点"}
	Several       = Phrase{"{1} selected. What you type goes to all of them.", "已选中 {1} 个。输入的数值对全部生效。"}
	Snap          = Phrase{"snap", "吸附"}
	SnapAngle     = Phrase{"angle", "角度"}
	EditHint      = Phrase{"Click a collider, or drag a box around several. Select two to measure the gap.", "点击碰撞体，或框选多个。选中两个可测量间隙。"}
	GapNone       = Phrase{"no gap: they touch", "没有间隙：两者相接"}
	GapFits       = Phrase{"gap {1}: the body fits", "间隙 {1}：角色可通过"}
	GapTight      = Phrase{"gap {1}: fits, but tightly", "间隙 {1}：勉强可通过"}
	GapTo         = Phrase{"To {1}, {2}", "到{1}，{2}"}
	GapNarrow     = Phrase{"gap {1}: too narrow", "间隙 {1}：过窄"}
	Changes       = Phrase{"Changes for Unity: {1}", "需在 Unity 中修改：{1}"}
	SaveChanges   = Phrase{"Save the list of changes", "保存修改清单"}
)

// Files and questions.
var (
	OpenTitle = Phrase{"Open", "打开"}
	BuiltIn   = Phrase{"Built in", "内置关卡"}
	Path      = Phrase{"Path", "路径"}
	Go        = Phrase{"Go", "前往"}
	AsGhost   = Phrase{"Compare: show a replay as a ghost beside this walk", "对比：把回放作为幽灵与当前行走并列显示"}
	OpenHint  = Phrase{"Levels, Unity scenes and prefabs, replays and game logs open here, or by a drop on the window. To start a level, type a new name that ends in .yaml.", "可在此打开关卡、Unity 场景和预制体、回放及游戏日志，也可拖放到窗口。要新建关卡，请输入以 .yaml 结尾的新文件名。"}
	DropWhat  = Phrase{"Drop one file, or a level with a game log, or two recordings.", "请拖入一个文件、一个关卡加一份游戏日志，或两段回放。"}
	Cancel    = Phrase{"Cancel", "取消"}
	Close     = Phrase{"Close", "关闭"}

	Saved         = Phrase{"Saved {1}", "已保存 {1}"}
	NotSaved      = Phrase{"Not saved. Your edits and the old file are as they were.", "未能保存。你的编辑和原文件都保持不变。"}
	SaveAs        = Phrase{"Save as…", "另存为…"}
	SaveAsTitle   = Phrase{"Save as a level file", "另存为关卡文件"}
	SaveAsBody    = Phrase{"Type a path, or take this one.", "请输入路径，或使用下面的默认路径。"}
	SaveSceneBody = Phrase{"A Unity scene is never written. The game reads the scene, so a list of the changes to type into Unity is saved too.", "本程序从不改写 Unity 场景。游戏读取的是场景，因此还会保存一份需要填入 Unity 的修改清单。"}
	NotALevelName = Phrase{"{1}: the name of a level file ends in .yaml or .yml.", "{1}：关卡文件名必须以 .yaml 或 .yml 结尾。"}
	ExistsTitle   = Phrase{"The file exists", "文件已存在"}
	ExistsBody    = Phrase{"Replace {1}?", "要替换 {1} 吗？"}
	Overwrite     = Phrase{"Overwrite", "覆盖"}
	UnsavedTitle  = Phrase{"Unsaved edits", "有未保存的编辑"}
	UnsavedBody   = Phrase{"“{1}” has edits that are not saved.", "“{1}”有尚未保存的编辑。"}
	Discard       = Phrase{"Discard them", "放弃编辑"}
	ChangedTitle  = Phrase{"The file changed on disk", "磁盘上的文件已改变"}
	ChangedBody   = Phrase{"{1} was changed by another program, and you have unsaved edits.", "{1} 已被其他程序修改，而你还有未保存的编辑。"}
	ConflictBody  = Phrase{"{1} was changed by another program. Overwriting it loses those changes.", "{1} 已被其他程序修改。覆盖会丢失那些修改。"}
	LoadTheirs    = Phrase{"Load it and lose my edits", "载入并放弃我的编辑"}
	KeepMine      = Phrase{"Keep my edits", "保留我的编辑"}
	Reloaded      = Phrase{"Reloaded {1}", "已重新载入 {1}"}
	KeptLevel     = Phrase{"The file cannot be read now, so the last good level stays.", "文件当前无法读取，继续显示上一个正确的关卡。"}
	CannotWatch   = Phrase{"Changes on disk will not be noticed: {1}", "无法监视磁盘上的改动：{1}"}
	NewTitle      = Phrase{"Start a new level?", "新建关卡？"}
	NewBody       = Phrase{"{1} does not exist. It is written when you save.", "{1} 不存在。保存时会创建它。"}
	NewLevel      = Phrase{"Start it", "新建"}
	DraftTitle    = Phrase{"Recover unsaved edits?", "恢复未保存的编辑？"}
	DraftBody     = Phrase{"The program ended with unsaved edits to {1}.", "程序上次结束时，{1} 还有未保存的编辑。"}
	Recover       = Phrase{"Recover them", "恢复"}
	Later         = Phrase{"Ask next time", "下次再问"}
	CannotStash   = Phrase{"Unsaved edits would not survive a crash: {1}", "未保存的编辑在崩溃后将无法恢复：{1}"}
)

// Keys.
var (
	Click     = Phrase{"Click", "单击"}
	Drag      = Phrase{"Drag", "拖动"}
	RightDrag = Phrase{"Right drag", "右键拖动"}
	Wheel     = Phrase{"Wheel", "滚轮"}
	Arrows    = Phrase{"Arrows", "方向键"}

	HintWalk     = Phrase{"walk", "行走"}
	HintHelp     = Phrase{"all keys", "全部按键"}
	HintTeleport = Phrase{"teleport or inspect", "传送或查看"}
	HintPause    = Phrase{"pause", "暂停"}
	HintStep     = Phrase{"step", "单步"}
	HintZoom     = Phrase{"zoom", "缩放"}
	HintPan      = Phrase{"pan", "平移"}
	HintDone     = Phrase{"stop editing", "结束编辑"}
	HintMove     = Phrase{"move or select", "移动或框选"}
	HintSave     = Phrase{"save", "保存"}
	HintUndo     = Phrase{"undo", "撤销"}
	HintNudge    = Phrase{"nudge", "微调"}

	GroupWalk  = Phrase{"Walk and rewind", "行走与回退"}
	GroupView  = Phrase{"Look", "查看"}
	GroupFiles = Phrase{"Files", "文件"}
	GroupEdit  = Phrase{"Edit", "编辑"}

	HelpWalk       = Phrase{"Walk. In the past, this starts a new branch", "行走。在过去的帧上行走会开始新分支"}
	HelpClick      = Phrase{"Teleport, or show a collider's numbers", "传送，或查看碰撞体的数值"}
	HelpShiftClick = Phrase{"Teleport, even into a collider", "传送，可进入碰撞体内部"}
	HelpPause      = Phrase{"Pause or play", "暂停或播放"}
	HelpStep       = Phrase{"One tick back or on", "后退或前进一帧"}
	HelpJump       = Phrase{"Previous or next contact, cone, stall or flag", "上一处或下一处接触、锥形、卡住或异常"}
	HelpEnds       = Phrase{"The start or the end of the walk", "跳到起点或终点"}
	HelpSlow       = Phrase{"Slow motion", "慢动作"}
	HelpReset      = Phrase{"Start again from the spawn point", "从出生点重新开始"}
	HelpBranch     = Phrase{"Bring back the branch that was left last", "找回最近离开的分支"}
	HelpSolver     = Phrase{"Switch between the classic and swept solvers", "切换经典与扫掠求解器"}
	HelpBoth       = Phrase{"Run both solvers, the other as a ghost", "同时运行两个求解器，另一个显示为幽灵"}
	HelpCheck      = Phrase{"Search the level for places that break", "搜索关卡中会出错的位置"}
	HelpWheel      = Phrase{"Zoom the view, the lens or the timeline", "缩放视图、放大镜或时间轴"}
	HelpPan        = Phrase{"Pan (with the right button while editing)", "平移（编辑时用右键）"}
	HelpToggle     = Phrase{"Turn an overlay on or off", "开关叠加层"}
	HelpZoom       = Phrase{"Zoom out or in", "缩小或放大"}
	HelpFit        = Phrase{"Show the whole level", "显示整个关卡"}
	HelpFollow     = Phrase{"Centre on the body and follow it", "以角色为中心并跟随"}
	HelpLens       = Phrase{"Show or hide the lens", "显示或隐藏放大镜"}
	HelpRaw        = Phrase{"Numbers as raw values, in 1/1024ths", "以原始值（1/1024）显示数值"}
	HelpHelp       = Phrase{"List all the keys", "列出全部按键"}
	HelpOpen       = Phrase{"Open a level, a scene or a replay", "打开关卡、场景或回放"}
	HelpSave       = Phrase{"Save the level", "保存关卡"}
	HelpSaveAs     = Phrase{"Save the level under a new name", "另存关卡"}
	HelpReplay     = Phrase{"Save the walk as a replay", "把行走保存为回放"}
	HelpScript     = Phrase{"Print and save the walk as an input script", "把行走打印并保存为输入脚本"}
	HelpPicture    = Phrase{"Save a screenshot", "保存截图"}
	HelpEdit       = Phrase{"Start or stop editing", "开始或结束编辑"}
	HelpUndo       = Phrase{"Undo or redo", "撤销或重做"}
	HelpDuplicate  = Phrase{"Duplicate the selection", "复制所选"}
	HelpDelete     = Phrase{"Delete the selection", "删除所选"}
	HelpRename     = Phrase{"Rename the selection", "重命名所选"}
	HelpNudge      = Phrase{"Nudge by a grid step, or ten with Shift", "微调一格，按住 Shift 为十格"}
	HelpExtend     = Phrase{"Add to the selection, or take from it", "加入或移出选择"}
	HelpFree       = Phrase{"Drag without snapping", "拖动时不吸附"}
)
