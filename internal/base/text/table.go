package text

// Why the body moved as it did. These, and all the phrases of the view, are in the pictures of the view
// alone that users pin in their tests.
var (
	WhyStart       = Phrase{"Walk with {1} or the arrow keys. Each tick is explained here.", "用 {1} 或方向键行走。这里会解释每一帧的结果。"}
	WhyIdle        = Phrase{"No key is held, so nothing is detected and the body stays.", "没有输入，不做检测，角色保持不动。"}
	WhyLast        = Phrase{"Last contact, tick {1}: {2}", "最近一次接触（第 {1} 帧）：{2}"}
	WhyFree        = Phrase{"Nothing touches the predicted position, so the body moves the full {1}.", "预测位置没有碰到任何物体，角色完整移动了 {1}。"}
	WhyZeroNormal  = Phrase{"The body's centre is in {1}, so the normal is zero and nothing pushes back: the body walks on through it.", "角色中心已进入{1}，法线为零，不会被推出：角色直接穿了过去。"}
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
	NoteBreach      = Phrase{"The body's centre enters or crosses {1}. The solver tests only the predicted position: not the way there, nor where the pushes put the body.", "角色中心进入或穿过了{1}。求解器只在预测位置做检测，不管途经哪里，也不管最后被推到哪里。"}
	Throws          = Phrase{"C# throws", "C# 抛出异常"}
	NoteThrows      = Phrase{"Every normal is at angle 0 to the input, so the C# library throws a null reference here. The walk goes on with the first normal.", "所有法线都与输入同向，C# 库会在这里抛出空引用异常。本工具改用第一条法线继续计算。"}
	ZeroNormal      = Phrase{"Zero normal", "法线为零"}
	NoteZeroNormal  = Phrase{"{1} gives no normal and no push. That happens once the predicted centre is inside a box or within about 0.03 of it, or at the very middle of a cylinder.", "{1}算不出法线，也就推不动角色。预测位置在盒体内部、离盒体不到约 0.03，或正好在圆柱中心时，都会这样。"}
	Stalled         = Phrase{"Stalled", "卡住"}
	NoteStalled     = Phrase{"The body moved {1} of the {2} that was asked.", "本应移动 {2}，实际只移动了 {1}。"}
	PushedTwice     = Phrase{"Pushed twice", "重复推出"}
	NotePushedTwice = Phrase{"{1} and {2} push the same way, and both borderAdjusts are added: the body goes too far out.", "{1}和{2}的推出方向相同，两个 borderAdjust 叠加后，角色被推得太远。"}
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
	PausedHint    = Phrase{"Paused. Space goes on; “{1}” walks one tick with the keys held.", "已暂停。按空格继续，按“{1}”沿当前方向走一帧。"}
)

// The inspector and its drawers.
var (
	Start      = Phrase{"Start", "起点"}
	TickNumber = Phrase{"Tick {1}", "第 {1} 帧"}
	Raw        = Phrase{"raw", "原始值"}
	Depth      = Phrase{"depth", "深度"}
	Touch      = Phrase{"touches at", "接触位置"}
	Corrects   = Phrase{"corrects the direction", "据此修正方向"}
	Cone       = Phrase{"Cone", "锥形"}
	HalfAngle  = Phrase{"half angle", "半角"}
	OffCenter  = Phrase{"{1} off centre", "偏离中心 {1}"}
	Move       = Phrase{"Move", "移动"}
	From       = Phrase{"from", "起始位置"}
	To         = Phrase{"{1} to", "{1}到"}
	Adjust     = Phrase{"adjust", "总修正量"}
	Position   = Phrase{"position", "位置"}

	Layers    = Phrase{"Layers", "图层"}
	LevelName = Phrase{"level", "关卡名"}
	Check     = Phrase{"Check", "检查"}
	Edit      = Phrase{"Edit", "编辑"}
	Radius    = Phrase{"radius", "半径"}
	DT        = Phrase{"dt", "dt"}

	Collider    = Phrase{"collider", "碰撞体"}
	Center      = Phrase{"centre", "中心"}
	Size        = Phrase{"size", "尺寸"}
	HalfSize    = Phrase{"half size", "半尺寸"}
	Yaw         = Phrase{"yaw", "旋转角"}
	RightAxis   = Phrase{"right", "right 轴"}
	ForwardAxis = Phrase{"forward", "forward 轴"}
	Imported    = Phrase{"Imported from Unity", "从 Unity 导入"}
	Warnings    = Phrase{"Import warnings: {1}", "导入警告：{1}"}
	Branches    = Phrase{"Branches left behind", "其他分支"}
	BranchOf    = Phrase{"{1} ticks, ending at {2}", "{1} 帧，终点 {2}"}
	SavedFiles  = Phrase{"Saved files", "已保存的文件"}
)

// What a Unity import warns of.
var (
	WarnIgnoredSize    = Phrase{"The game ignores this size", "游戏会忽略这个尺寸"}
	WarnTilted         = Phrase{"Not upright", "碰撞体是倾斜的"}
	WarnOtherHeight    = Phrase{"At another height", "与角色不在同一高度"}
	WarnNegativeScale  = Phrase{"Negative scale", "缩放为负数"}
	WarnZeroSize       = Phrase{"Zero size", "尺寸为零"}
	WarnMissingPrefab  = Phrase{"Missing prefab", "找不到预制体"}
	WarnBinaryPrefab   = Phrase{"Binary prefab", "预制体是二进制格式"}
	WarnModelPrefab    = Phrase{"Model prefab", "模型预制体"}
	WarnUnplaced       = Phrase{"Cannot be placed", "无法确定位置"}
	WarnMeshCollider   = Phrase{"Mesh collider", "网格碰撞体"}
	WarnScriptCollider = Phrase{"Collider in a script", "脚本实现的碰撞体"}
	WarnModelDefault   = Phrase{"Default taken for a model", "模型按默认值导入"}
	WarnSameGUID       = Phrase{"Prefabs with one GUID", "预制体的 GUID 重复"}
	WarnUnsupported    = Phrase{"Unsupported collider", "不支持的碰撞体"}
	WarnSpawn          = Phrase{"Doubtful spawn point", "出生点可能有问题"}
)

// The toolbar and the timeline.
var (
	Open          = Phrase{"Open…", "打开…"}
	Save          = Phrase{"Save", "保存"}
	ClassicSolver = Phrase{"Classic solver", "经典求解器"}
	SweptSolver   = Phrase{"Swept solver", "扫掠求解器"}
	Both          = Phrase{"Both", "对比"}
	Reset         = Phrase{"Reset", "重置"}
	Fit           = Phrase{"Fit", "全图"}
	CheckLevel    = Phrase{"Check level", "检查关卡"}
	Keys          = Phrase{"Keys", "快捷键"}
	StepBack      = Phrase{"One tick back", "后退一帧"}
	StepOn        = Phrase{"One tick on", "前进一帧"}
	JumpBack      = Phrase{"Previous", "上一处"}
	JumpOn        = Phrase{"Next", "下一处"}
	JumpContact   = Phrase{"contact", "接触"}
	JumpCone      = Phrase{"cone", "锥形"}
	JumpStall     = Phrase{"stall", "卡住"}
	JumpFlagged   = Phrase{"flagged", "异常"}
	NoJump        = Phrase{"No further “{1}” that way.", "这个方向上没有“{1}”了。"}
	Parting       = Phrase{"ghost differs", "与幽灵不同"}
	BringBack     = Phrase{"Last branch", "上一分支"}
	Branched      = Phrase{"A new branch starts here. {1} brings the other one back.", "已从这一帧另起一个分支，按 {1} 可回到原来的分支。"}
	SaveReplay    = Phrase{"Save replay", "保存回放"}
	Script        = Phrase{"Script", "保存脚本"}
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
	GhostAbsent  = Phrase{"The ghost ({1}) does not have this tick.", "幽灵（{1}）没有这一帧的数据。"}
	NotStated    = Phrase{"not stated", "未记录"}
	WalkingAgain = Phrase{"Walking the same keys again…", "正在按原来的按键重走…"}
	HashDiffers  = Phrase{"The hashes differ on this tick.", "两边在这一帧的哈希值不同。"}
	NoStart      = Phrase{"The log does not say where it starts, so the body began at the spawn point. If that is wrong, move it under Edit, or pass --spawn.", "日志没有记录起点，所以角色是从出生点出发的。如果起点不对，请在“编辑”中移动出生点，或使用 --spawn。"}
	OtherLevel   = Phrase{"The two recordings have different colliders; diff names the first.", "两段回放的碰撞体不一样，可用 diff 命令找出第一处差异。"}
)

// The kinds of finding.
var (
	Escape   = Phrase{"Escape", "走出地图"}
	Trap     = Phrase{"Trap", "困死"}
	BadSpawn = Phrase{"Spawn overlaps", "出生点重叠"}
	Sink     = Phrase{"Sink", "陷入"}
	Jitter   = Phrase{"Jitter", "抖动"}
	Snag     = Phrase{"Snag", "卡边"}
)

// Editing.
var (
	Duplicate     = Phrase{"Duplicate", "克隆"}
	Delete        = Phrase{"Delete", "删除"}
	Undo          = Phrase{"Undo", "撤销"}
	Redo          = Phrase{"Redo", "重做"}
	NothingToUndo = Phrase{"There is no edit to undo.", "没有可以撤销的操作。"}
	Name          = Phrase{"name", "名称"}
	Spawn         = Phrase{"spawn", "出生点"}
	Several       = Phrase{"{1} selected. What you type goes to all of them.", "已选中 {1} 个，输入的数值会应用到全部。"}
	SnapAngle     = Phrase{"angle", "角度"}
	EditHint      = Phrase{"Click a collider, or drag a box around several. Select two to measure the gap.", "单击选中碰撞体，拖动可框选。选中两个就能测量它们的间隙。"}
	GapNone       = Phrase{"no gap: they touch", "没有间隙：两者相接"}
	GapFits       = Phrase{"gap {1}: the body fits", "间隙 {1}：角色能通过"}
	GapTight      = Phrase{"gap {1}: fits, but tightly", "间隙 {1}：勉强能通过"}
	GapTo         = Phrase{"To {1}, {2}", "距{1}，{2}"}
	GapNarrow     = Phrase{"gap {1}: too narrow", "间隙 {1}：太窄"}
	Changes       = Phrase{"Changes for Unity: {1}", "待写入场景的修改：{1}"}
)

// Files and questions.
var (
	OpenTitle = Phrase{"Open", "打开"}
	BuiltIn   = Phrase{"Built in", "内置关卡"}
	Path      = Phrase{"Path", "路径"}
	Go        = Phrase{"Go", "前往"}
	AsGhost   = Phrase{"Compare: show a replay as a ghost beside this walk", "对比：把回放显示为幽灵，与当前路线对照"}
	OpenHint  = Phrase{"Levels, Unity scenes and prefabs, replays and game logs open here, or by a drop on the window. To start a level, type a new name that ends in .yaml.", "可以打开关卡、Unity 场景、预制体、回放和游戏日志，也可以直接把文件拖进窗口。输入一个以 .yaml 结尾的新文件名即可新建关卡。"}
	DropWhat  = Phrase{"Drop one file, or a level with a game log, or two recordings.", "一次只能拖入一个文件、一个关卡加一份游戏日志，或者两段回放。"}
	Cancel    = Phrase{"Cancel", "取消"}
	Close     = Phrase{"Close", "关闭"}

	Saved         = Phrase{"Saved {1}", "已保存 {1}"}
	NotSaved      = Phrase{"Not saved. Your edits and the old file are as they were.", "保存失败。你的修改还在，原文件也没有变。"}
	SaveAs        = Phrase{"Save as…", "另存为…"}
	SaveAsTitle   = Phrase{"Save as a level file", "另存为关卡文件"}
	SaveAsBody    = Phrase{"Type a path, or take this one.", "请输入保存路径，也可以直接使用下面的默认路径。"}
	SaveSceneBody = Phrase{"This saves a level file, and leaves the scene alone. The game reads the scene, so apply the changes to it too.", "这会保存为关卡文件，不会改动场景。游戏读取的是场景，所以还需要把修改写入场景。"}
	NotALevelName = Phrase{"{1}: the name of a level file ends in .yaml or .yml.", "{1}：关卡文件名必须以 .yaml 或 .yml 结尾。"}
	ExistsTitle   = Phrase{"The file exists", "文件已存在"}
	ExistsBody    = Phrase{"Replace {1}?", "要替换 {1} 吗？"}
	Overwrite     = Phrase{"Overwrite", "覆盖"}
	UnsavedTitle  = Phrase{"Unsaved edits", "修改尚未保存"}
	UnsavedBody   = Phrase{"“{1}” has edits that are not saved.", "“{1}”还有修改没有保存。"}
	Discard       = Phrase{"Discard them", "放弃修改"}
	ChangedTitle  = Phrase{"The file changed on disk", "文件已被其他程序修改"}
	ChangedBody   = Phrase{"{1} was changed by another program, and you have unsaved edits.", "{1} 已被其他程序修改，而你这边的修改还没有保存。"}
	ConflictBody  = Phrase{"{1} was changed by another program. Overwriting it loses those changes.", "{1} 已被其他程序修改。如果覆盖，那些修改会丢失。"}
	LoadTheirs    = Phrase{"Load it and lose my edits", "重新载入，放弃我的修改"}
	KeepMine      = Phrase{"Keep my edits", "保留我的修改"}
	Reloaded      = Phrase{"Reloaded {1}", "已重新载入 {1}"}
	KeptLevel     = Phrase{"The file cannot be read now, so the last good level stays.", "文件暂时无法读取，仍显示上一次成功读取的关卡。"}
	CannotWatch   = Phrase{"Changes on disk will not be noticed: {1}", "无法监视文件变化：{1}"}
	NewTitle      = Phrase{"Start a new level?", "新建关卡？"}
	NewBody       = Phrase{"{1} does not exist. It is written when you save.", "{1} 还不存在，保存时会自动创建。"}
	NewLevel      = Phrase{"Start it", "新建"}
	DraftTitle    = Phrase{"Recover unsaved edits?", "要恢复未保存的修改吗？"}
	DraftBody     = Phrase{"The program ended with unsaved edits to {1}.", "程序上次退出时，{1} 还有修改没有保存。"}
	Recover       = Phrase{"Recover them", "恢复"}
	Later         = Phrase{"Ask next time", "下次再问"}
	CannotStash   = Phrase{"Unsaved edits would not survive a crash: {1}", "无法备份未保存的修改，程序崩溃时它们会丢失：{1}"}
)

// Keys.
var (
	Click     = Phrase{"Click", "单击"}
	Drag      = Phrase{"Drag", "拖动"}
	RightDrag = Phrase{"Right drag", "右键拖动"}
	Wheel     = Phrase{"Wheel", "滚轮"}
	Arrows    = Phrase{"Arrows", "方向键"}

	HintWalk     = Phrase{"walk", "移动"}
	HintHelp     = Phrase{"all keys", "全部快捷键"}
	HintTeleport = Phrase{"teleport or inspect", "传送或查看"}
	HintPause    = Phrase{"pause", "暂停"}
	HintStep     = Phrase{"step", "单步"}
	HintZoom     = Phrase{"zoom", "缩放"}
	HintPan      = Phrase{"pan", "平移"}
	HintDone     = Phrase{"stop editing", "退出编辑"}
	HintMove     = Phrase{"move or select", "移动或框选"}
	HintSave     = Phrase{"save", "保存"}
	HintUndo     = Phrase{"undo", "撤销"}
	HintNudge    = Phrase{"nudge", "微移"}

	GroupWalk  = Phrase{"Walk and rewind", "行走与回放"}
	GroupView  = Phrase{"Look", "视图"}
	GroupFiles = Phrase{"Files", "文件"}
	GroupEdit  = Phrase{"Edit", "编辑"}

	HelpWalk       = Phrase{"Walk. In the past, this starts a new branch", "移动角色。回退后再移动会另起分支"}
	HelpClick      = Phrase{"Teleport, or show a collider's numbers", "传送到该位置，或查看碰撞体的数值"}
	HelpShiftClick = Phrase{"Teleport, even into a collider", "传送到该位置，碰撞体内部也可以"}
	HelpPause      = Phrase{"Pause or play", "暂停或播放"}
	HelpStep       = Phrase{"One tick back or on", "后退或前进一帧"}
	HelpJump       = Phrase{"Previous or next contact, cone, stall or flag", "上一处或下一处接触、锥形、卡住或异常"}
	HelpEnds       = Phrase{"The start or the end of the walk", "跳到第一帧或最后一帧"}
	HelpSlow       = Phrase{"Slow motion", "慢动作"}
	HelpReset      = Phrase{"Start again from the spawn point", "从出生点重新开始"}
	HelpBranch     = Phrase{"Bring back the branch that was left last", "回到上一个分支"}
	HelpSolver     = Phrase{"Switch between the classic and swept solvers", "切换经典与扫掠求解器"}
	HelpBoth       = Phrase{"Run both solvers, the other as a ghost", "同时运行两个求解器，另一个显示为幽灵"}
	HelpCheck      = Phrase{"Prove the level safe, or find where it breaks", "证明关卡安全，或找出出问题的位置"}
	HelpWheel      = Phrase{"Zoom the view, the lens or the timeline", "缩放视图、放大镜或时间轴"}
	HelpPan        = Phrase{"Pan (with the right button while editing)", "平移（编辑时用右键）"}
	HelpToggle     = Phrase{"Turn an overlay on or off", "显示或隐藏对应的标注"}
	HelpZoom       = Phrase{"Zoom out or in", "缩小或放大"}
	HelpFit        = Phrase{"Show the whole level", "显示整个关卡"}
	HelpFollow     = Phrase{"Centre on the body and follow it", "镜头对准并跟随角色"}
	HelpLens       = Phrase{"Show or hide the lens", "显示或隐藏放大镜"}
	HelpRaw        = Phrase{"Numbers as raw values, in 1/1024ths", "以原始值（1/1024）显示数值"}
	HelpHelp       = Phrase{"List all the keys", "查看全部快捷键"}
	HelpOpen       = Phrase{"Open a level, a scene or a replay", "打开关卡、场景或回放"}
	HelpSave       = Phrase{"Save the level", "保存关卡"}
	HelpSaveAs     = Phrase{"Save the level under a new name", "另存关卡"}
	HelpReplay     = Phrase{"Save the walk as a replay", "把走过的路线保存为回放"}
	HelpScript     = Phrase{"Print and save the walk as an input script", "把按键记录保存为输入脚本，同时输出到终端"}
	HelpPicture    = Phrase{"Save a screenshot", "保存截图"}
	HelpEdit       = Phrase{"Start or stop editing", "进入或退出编辑"}
	HelpUndo       = Phrase{"Undo or redo", "撤销或重做"}
	HelpDuplicate  = Phrase{"Duplicate the selection", "克隆选中的碰撞体"}
	HelpDelete     = Phrase{"Delete the selection", "删除选中的碰撞体"}
	HelpRename     = Phrase{"Rename the selection", "重命名选中的碰撞体"}
	HelpNudge      = Phrase{"Nudge by a grid step, or ten with Shift", "微移一格，按住 Shift 移十格"}
	HelpExtend     = Phrase{"Add to the selection, or take from it", "加选或取消选中"}
	HelpFree       = Phrase{"Drag without snapping", "拖动时不吸附"}
)
