package text

// What happened on a tick, in a player's words.
var (
	InWall       = Phrase{"In a wall", "陷在墙内"}
	LeadTooFast  = Phrase{"You went into {1}: one step was long enough to take your centre in.", "你穿进了{1}：一步跨得太远，中心直接进到了里面。"}
	LeadTooClose = Phrase{"You went into {1}: you were already too deep in it to be pushed back.", "你穿进了{1}：之前已经陷得太深，没能被推出来。"}
	LeadPushedIn = Phrase{"You went into {1}: another collider pushed you there.", "你穿进了{1}：是别的碰撞体把你挤进去的。"}
	LeadInside   = Phrase{"You are in {1}, or too close for it to push you out.", "你陷在{1}里，或者贴得太近，无法被推出来。"}
	LeadThrows   = Phrase{"The game would crash here.", "游戏在这里会报错崩溃。"}
	LeadFreed    = Phrase{"You started inside a collider, and were lifted out.", "你一开始就在碰撞体里，已被移到外面。"}
	LeadBounded  = Phrase{"You stopped short: too many colliders meet here.", "你提前停下了：这里的碰撞体太密集。"}
	LeadIdle     = Phrase{"You are standing still.", "你站着没动。"}
	LeadRooted   = Phrase{"Nothing is in your way, but your speed is too low to move you.", "前面没有阻挡，但速度太低，无法移动。"}
	LeadFree     = Phrase{"You are walking freely.", "前面没有阻挡，正常行走。"}
	LeadAgainst  = Phrase{"You are pushing against {1}.", "你正顶着{1}，走不动。"}
	LeadSqueezed = Phrase{"You are stuck between {1}.", "你卡在了{1}之间。"}
	LeadSeam     = Phrase{"You are held at the seam of {1}.", "你停在了{1}的接缝处。"}
	LeadCorner   = Phrase{"You are pushing into a corner, between {1}.", "你正顶在{1}的夹角里。"}
	LeadBounced  = Phrase{"You bounce off the seam of {1} and {2}.", "你在{1}和{2}的接缝处被弹开了。"}
	LeadSlides   = Phrase{"You are sliding along {1}.", "你正贴着{1}滑动。"}
	Why          = Phrase{"Why", "原因"}
)

// The first screen.
var (
	WelcomeTitle = Phrase{"Find where heroes stick, or slip through walls", "找出英雄会卡住或穿墙的地方"}
	WelcomeBody  = Phrase{"contactlens moves a body exactly as a PEPhysx game does, and shows why it slid, stuck or went through.", "contactlens 的移动计算与 PEPhysx 游戏完全一致，并会说明角色为什么滑动、卡住或穿墙。"}
	WelcomeWalk  = Phrase{"Move with {1} or a gamepad. Each tick is explained here.", "用 {1} 或手柄移动，每一帧的结果都会在这里说明。"}
	WelcomeCheck = Phrase{"Prove the map safe for your heroes, or watch how it breaks.", "证明地图对各个英雄都安全，或者演示它哪里会出问题。"}
	WelcomeEdit  = Phrase{"Move walls and draw new ones, and see at once whether that helped.", "移动或新建墙体，马上就能看到问题是否解决。"}
	WelcomeTour  = Phrase{"This is the tour. Walk up to its eight numbered stations, or open a Unity scene of your own.", "当前是教学关卡。可以走到八个编号站点逐一体验，也可以打开自己的 Unity 场景。"}
)

// The stations of the tour.
var (
	TourWall            = Phrase{"Station 1 · Wall", "第 1 站 · 墙"}
	TourWallTry         = Phrase{"Walk up into it, then at a slant.", "先向上正对着走，再斜着走。"}
	TourWallHappens     = Phrase{"The wall pushes you back out of itself, so you stop, or slide along it.", "墙会把你推出来，所以你要么停下，要么贴墙滑动。"}
	TourPillar          = Phrase{"Station 2 · Pillar", "第 2 站 · 柱子"}
	TourPillarTry       = Phrase{"Walk into it off centre.", "稍微偏离中心撞上去。"}
	TourPillarHappens   = Phrase{"The push turns as you go round, so you slide past.", "推力的方向随位置变化，所以你会绕着它滑过去。"}
	TourRight           = Phrase{"Station 3 · Right corner", "第 3 站 · 直角"}
	TourRightTry        = Phrase{"Walk up and right, into the corner.", "朝右上方走进墙角。"}
	TourRightHappens    = Phrase{"Two walls oppose you at once, so the game cancels the step. This corner is sound.", "两面墙同时挡着你，游戏会取消这一步。这样的墙角没有问题。"}
	TourAcute           = Phrase{"Station 4 · Acute corner", "第 4 站 · 锐角"}
	TourAcuteTry        = Phrase{"Walk up to the tip, then press sideways.", "向上走到尖角，再左右移动。"}
	TourAcuteHappens    = Phrase{"Each wall pushes you into the other, so you sink in. Most breaches begin like this.", "两面墙来回挤你，你会越陷越深。穿墙大多是这样开始的。"}
	TourObtuse          = Phrase{"Station 5 · Obtuse corner", "第 5 站 · 钝角"}
	TourObtuseTry       = Phrase{"Walk down into it, then at a slant.", "先向下正对着走，再斜着走。"}
	TourObtuseHappens   = Phrase{"Only a push straight into the corner is cancelled. Any other slides on.", "只有正对墙角的移动会被取消，其他方向都能滑过去。"}
	TourSeams           = Phrase{"Station 6 · Seams", "第 6 站 · 接缝"}
	TourSeamsTry        = Phrase{"Walk down and left, along the wall.", "朝左下方贴着墙走。"}
	TourSeamsHappens    = Phrase{"At each joint two boxes push you out, each in full, so you hop or stop dead.", "在每条接缝处，两个盒体会各推你一次，所以你会弹开或突然停住。"}
	TourCorridor        = Phrase{"Station 7 · Corridor", "第 7 站 · 窄道"}
	TourCorridorTry     = Phrase{"Walk down into the gap, then down and left.", "向下走进窄道，再朝左下方走。"}
	TourCorridorHappens = Phrase{"You fit exactly, but the two pushes cancel, and the game takes that for a dead end.", "宽度刚好够，但两侧的推力互相抵消，游戏会把这里当成死路。"}
	TourLeak            = Phrase{"Station 8 · Leak", "第 8 站 · 漏洞"}
	TourLeakTry         = Phrase{"Keep walking down the ramp.", "沿着斜面一直向下走。"}
	TourLeakHappens     = Phrase{"The ramp is three boxes, and each pushes you in full. That throws you through the wall opposite.", "斜面由三个盒体叠成，每个都会推你一次，合起来会把你甩得穿过对面的墙。"}
)

// What each part of the picture is.
var (
	AboutInput     = Phrase{"The direction in which the player wants to go.", "玩家想要移动的方向。"}
	AboutPredicted = Phrase{"Where the step would end with nothing in the way. The game looks for walls only here.", "没有阻挡时这一步会到达的位置。游戏只在这个位置检测碰撞。"}
	AboutPoints    = Phrase{"The point of a collider that is nearest to the body.", "碰撞体上离角色最近的点。"}
	AboutNormals   = Phrase{"The direction in which a collider pushes. A red ring means that it does not push at all.", "碰撞体推开角色的方向。红圈表示它完全没有推力。"}
	AboutAdjusts   = Phrase{"How far one collider pushes the body out of itself.", "单个碰撞体把角色推出的距离。"}
	AboutSum       = Phrase{"All the pushes added up. This is what moves the body.", "所有推力之和，角色实际按它移动。"}
	AboutDirection = Phrase{"The input, less its part into the wall. The game shows it as the facing.", "输入去掉朝向墙的分量后剩下的方向，游戏用它决定角色朝向。"}
	AboutCone      = Phrase{"Among two or more colliders, the directions that count as pushing into the corner. Such a step is cancelled.", "同时碰到多个碰撞体时，哪些方向算作顶进墙角。这样的移动会被取消。"}
	AboutTrail     = Phrase{"The path that the body took.", "角色走过的路线。"}
	AboutNames     = Phrase{"The colliders' names.", "碰撞体的名称。"}
	AboutGrid      = Phrase{"Lines a round distance apart.", "等间距的参考线。"}
	AboutLens      = Phrase{"The tick, magnified. The wheel zooms it.", "放大显示当前帧，可用滚轮缩放。"}
	Toggles        = Phrase{"{1} Click, or press {2}, to turn it off and on.", "{1}单击或按 {2} 可以开关。"}
)

// The toolbar and the lists.
var (
	New            = Phrase{"New", "新建"}
	Recent         = Phrase{"Recent", "最近"}
	Walk           = Phrase{"Walk", "行走"}
	FoldLists      = Phrase{"Hide or show the lists", "收起或展开列表"}
	FoldDetails    = Phrase{"Hide or show the details", "收起或展开详情"}
	TabFindings    = Phrase{"Findings", "问题"}
	TabColliders   = Phrase{"Colliders", "碰撞体"}
	TabScene       = Phrase{"Scene", "场景"}
	TabOptions     = Phrase{"Options", "选项"}
	Search         = Phrase{"Search {1} colliders", "搜索 {1} 个碰撞体"}
	NoMatch        = Phrase{"No collider has that in its name or path.", "没有名称或路径匹配的碰撞体。"}
	NoColliders    = Phrase{"There are no colliders yet. Draw some under Edit.", "还没有碰撞体，可在“编辑”中绘制。"}
	ClickCollider  = Phrase{"Click a collider, here or on the map, to see its numbers.", "在列表或地图上点击碰撞体，即可查看它的数值。"}
	SelectedCount  = Phrase{"{1} selected", "已选中 {1} 个"}
	NotFromUnity   = Phrase{"This level did not come from Unity. You can write it into the empty root of a scene. For a scene that you open, this page says how it was read and what you have changed.", "当前关卡不是从 Unity 导入的。你可以把它写入某个场景的空根节点。打开场景后，这里会显示导入结果和你做过的修改。"}
	ThisWalk       = Phrase{"The body in this walk", "临时调整角色参数"}
	AboutThisWalk  = Phrase{"These hold from the next tick on, like a buff. They are not saved.", "从下一帧起生效，相当于临时增益，不会保存。"}
	SpeedNow       = Phrase{"speed now", "当前速度"}
	Height         = Phrase{"y", "高度"}
	StartSpeed     = Phrase{"start speed", "初始速度"}
	CannotRemember = Phrase{"The window's size and recent files cannot be kept: {1}", "无法保存窗口大小和最近打开的文件：{1}"}
)

// Drawing, mirroring and the clipboard.
var (
	ToolSelect     = Phrase{"Select", "选择"}
	ToolWall       = Phrase{"Wall", "画墙"}
	ToolPillar     = Phrase{"Pillar", "画柱子"}
	HintWall       = Phrase{"from end to end", "从一端到另一端"}
	HintPillar     = Phrase{"from the middle outward", "从圆心向外"}
	HintSelect     = Phrase{"back to selecting", "回到选择"}
	Thickness      = Phrase{"thickness", "墙厚"}
	Mirror         = Phrase{"mirror", "镜像"}
	MirrorX        = Phrase{"in x", "左右"}
	MirrorZ        = Phrase{"in z", "上下"}
	MirrorPoint    = Phrase{"point", "点对称"}
	AboutMirrorX   = Phrase{"Add a copy of the selection, mirrored from left to right", "把所选碰撞体左右镜像，生成副本"}
	AboutMirrorZ   = Phrase{"Add a copy of the selection, mirrored from top to bottom", "把所选碰撞体上下镜像，生成副本"}
	AboutMirrorAll = Phrase{"Add a copy of the selection, mirrored through a point, as the other team's half of a map is", "把所选碰撞体做中心对称，生成副本，就像地图上对方的半场"}
	MirrorAbout    = Phrase{"about", "对称中心"}
	AlreadyMirror  = Phrase{"The mirror image is there already.", "镜像位置上已经有相同的碰撞体了。"}
	Copied         = Phrase{"Colliders copied as level text: {1}", "已将 {1} 个碰撞体复制为关卡文本"}
	AboutSnapGrid  = Phrase{"Drags snap to this step. Hold Ctrl to drag freely", "拖动时按这个步长吸附，按住 Ctrl 可临时关闭"}
	AboutSnapAngle = Phrase{"Turns snap to this many degrees", "旋转时按这个角度吸附"}
	NothingToPaste = Phrase{"The clipboard holds no colliders. Copy some here, or from a level file.", "剪贴板里没有碰撞体。请先在这里或关卡文件中复制一些。"}
	CannotPaste    = Phrase{"Nothing was pasted.\n{1}", "没有粘贴任何内容。\n{1}"}
	GapObstructed  = Phrase{"gap {1}: another collider is in the way", "间隙 {1}：中间有别的碰撞体挡着"}
	HelpNew        = Phrase{"Start an empty level", "新建空白关卡"}
	HelpSelectAll  = Phrase{"Select every collider", "全选碰撞体"}
	HelpClipboard  = Phrase{"Copy, cut or paste colliders as level text", "以关卡文本复制、剪切或粘贴碰撞体"}
	HelpSteer      = Phrase{"While held, steer toward the pointer, like a stick", "按住时朝鼠标方向移动，相当于摇杆"}
	HintSteer      = Phrase{"steer to the pointer", "朝鼠标移动"}
)
