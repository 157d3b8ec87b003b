package text

// What happens in a finding.
var (
	FindingSpawn        = Phrase{"The body starts {1} deep in {2}.", "角色出生时已陷入{2}，深度为 {1}。"}
	FindingBreach       = Phrase{"The body's centre gets into {1}.", "角色中心会进入{1}。"}
	FindingBreachBeside = Phrase{"The body's centre gets into {1} beside {2}.", "在{2}旁边，角色中心会进入{1}。"}
	FindingSink         = Phrase{"The body sinks {1} into {2}.", "角色会陷入{2}，深度达 {1}。"}
	FindingSinkBeside   = Phrase{"The body sinks {1} into {2} beside {3}.", "在{3}旁边，角色会陷入{2}，深度达 {1}。"}
	FindingGap          = Phrase{"The body leaves the level through a gap of about {1} between {2}.", "{2}之间有一个宽约 {1} 的缺口，角色能从这里走出关卡。"}
	FindingOpen         = Phrase{"The body walks out of the level: nothing closes it in.", "关卡四周没有封闭，角色能直接走出去。"}
	FindingTrap         = Phrase{"No key moves the body once it is against {1}.", "角色一旦卡在{1}处，就再也动不了。"}
	FindingStill        = Phrase{"No key moves the body.", "按任何方向，角色都不会移动。"}
	FindingThrow        = Phrase{"The C# library throws a null reference against {1}: no normal opposes the input.", "角色碰到{1}时，所有法线都与输入同向，C# 库会抛出空引用异常。"}
	FindingJitter       = Phrase{"The body shakes by {1} against {2} under a held key.", "按住方向不放时，角色会贴着{2}来回抖动，幅度为 {1}。"}
	FindingSnag         = Phrase{"The body stops dead against {1}, where it has room to slide on.", "角色本可以继续滑动，却被{1}卡住。"}
	FindingList         = Phrase{"{1}, {2}", "{1}、{2}"}
)

// What would mend a finding.
var (
	AdviceOverlap       = Phrase{"Move the spawn point or the collider at least that far.", "请把出生点或该碰撞体至少移开这么远。"}
	AdviceGap           = Phrase{"Lay a box across the gap, with an end in each side.", "请用一个盒体横跨缺口，两端分别伸入两侧的碰撞体。"}
	AdviceOpen          = Phrase{"Add walls.", "请加上外墙。"}
	AdvicePocket        = Phrase{"Lay a box across the pocket's mouth, or widen it to more than {1}.", "请用一个盒体封住凹槽的入口，或把它加宽到 {1} 以上。"}
	AdviceTooSlow       = Phrase{"Raise the speed or dt.", "请提高速度或增大 dt。"}
	AdviceThrow         = Phrase{"It has sunk between them: lay a box across the corner where that is {1} wide, or check for null after CalcMaxNormalAngle's search.", "角色此时已陷在它们之间：请在夹角宽 {1} 的位置横放一个盒体，或在 CalcMaxNormalAngle 查找之后加上判空。"}
	AdviceThrowSeam     = Phrase{"Put a cylinder of radius {1} on their joint, or make boxes in a straight row one box, or check for null after CalcMaxNormalAngle's search.", "请在接缝上放一个半径为 {1} 的圆柱；排成一条直线的盒体也可以合并成一个；或在 CalcMaxNormalAngle 查找之后加上判空。"}
	AdviceHeight        = Phrase{"The centre of {1} is {2} off the body's height, and a cylinder acts as a sphere: put every cylinder's centre at the spawn point's height.", "{1}的中心与角色的高度相差 {2}，而求解器把圆柱当作球体处理：请把所有圆柱的中心放到出生点的高度。"}
	AdviceTilt          = Phrase{"The axes of {1} are tilted, so the solver does not find its sides: turn it about the vertical only.", "{1}是倾斜的，求解器找不准它的侧面：请只绕竖直轴旋转它。"}
	AdviceTooFast       = Phrase{"A tick moves it {1}, too far for a radius of {2}, so other colliders give way too: keep the speed to {3}, which is proved safe, or shorten dt.", "角色每帧移动 {1}，相对于半径 {2} 来说太远，其他碰撞体同样挡不住：请把速度降到 {3} 或更低（已证明安全），或减小 dt。"}
	AdviceLowerSpeed    = Phrase{"A tick moves it {1}, too far for a radius of {2}, so other colliders give way too: lower the speed, or shorten dt.", "角色每帧移动 {1}，相对于半径 {2} 来说太远，其他碰撞体同样挡不住：请降低速度，或减小 dt。"}
	AdviceTooSmall      = Phrase{"A radius of {1} is too small for the classic solver, which finds no normal within 0.044 of a box: enlarge it.", "经典求解器在距盒体 0.044 以内算不出法线，半径 {1} 太小了：请加大半径。"}
	AdviceStack         = Phrase{"Those face one way and each pushes it out in full, which throws it across: keep one of them at that face, and remove the others or set them back by {1}.", "这几个碰撞体朝向相同，推力叠加后把角色弹到了对面：请在这一面只保留一个，其余的删除或后退 {1}。"}
	AdviceSeam          = Phrase{"Each pushes it out in full, so it is pushed twice: set one back from the other's face by {1}, or make boxes in a straight row one box.", "两个碰撞体各推一次，推力叠加：请让其中一个退到另一个的表面之后 {1}；排成一条直线的盒体也可以合并成一个。"}
	AdviceDepthRounding = Phrase{"The solver's rounding misjudges this collider: build it from smaller ones with axes of length 1, or lower the speed.", "求解器的舍入误差使它误判了这个碰撞体：请改用几个较小且轴长为 1 的碰撞体拼成，或降低速度。"}
	AdviceDepthCorner   = Phrase{"At this speed the corner between them pushes it too deep: cut the corner off with a box whose face is {1} long.", "在这个速度下，墙角会把角色挤得太深：请用一个盒体把墙角斜着封住，露出的一面长 {1}。"}
	AdviceDepthWedge    = Phrase{"Each pushes it into the other: lay a box across the wedge where that is {1} wide, with an end in each side, or move them more than {1} apart.", "两边都把角色往对方里推：请在夹角宽 {1} 的位置横放一个盒体，两端分别伸入两侧；或把间距拉开到 {1} 以上。"}
	AdviceShakeRounding = Phrase{"A short normal comes out too long and pushes it back too far, as it may at any collider met from this side: change the speed a little, or shorten dt.", "很短的向量归一化后偏长，角色因此被推得过远，从这个方向撞上其他碰撞体也可能如此：请微调速度，或减小 dt。"}
	AdviceShakeCorner   = Phrase{"They push it back and forth: make the corner square, or lay a box across it where it is {1} wide.", "两边把角色推来推去：请把这个角改成直角，或在宽 {1} 的位置横放一个盒体。"}
	AdviceSnagRounding  = Phrase{"Turn the collider a little, or round it off.", "请稍微转动这个碰撞体，或把它的棱角改圆。"}
	AdviceLedge         = Phrase{"Their axes are rounded, which leaves a step at the seam: make them one box, or cut them into boxes at most 2 long. In a tight corridor, widen it as well.", "它们的轴向经过舍入，在接缝处留下了台阶：请把它们合并成一个盒体，或切成长度不超过 2 的盒体。如果通道很窄，还请把它加宽。"}
	AdviceSnagWedge     = Phrase{"Their normals cancel: widen the gap to more than {1}, or lay a box across it where it is that wide.", "两侧的法线相互抵消：请把缝隙加宽到 {1} 以上，或在这个宽度的位置横放一个盒体。"}
	AdviceSnagSeam      = Phrase{"The cone of their normals blocks it: put a cylinder of radius {1} on their joint, or make boxes in a straight row one box.", "它们的法线围成的锥形挡住了角色：请在接缝上放一个半径为 {1} 的圆柱；排成一条直线的盒体也可以合并成一个。"}
)

// Verdicts.
var (
	VerdictSafe        = Phrase{"proved safe up to {1}", "已证明速度不超过 {1} 时安全"}
	VerdictBreaks      = Phrase{"breaks from {1}", "速度达到 {1} 就会穿墙"}
	VerdictBreaksAt    = Phrase{"breaks at {1}", "速度为 {1} 时会穿墙"}
	VerdictUnknown     = Phrase{"not proved", "未能证明安全"}
	VerdictDoubts      = Phrase{"not proved: in doubt at {1}", "未能证明安全：{1} 处存疑"}
	VerdictMoreDoubts  = Phrase{"not proved: in doubt at {1} and {2} more places", "未能证明安全：{1} 处存疑，另有 {2} 处"}
	VerdictSpawn       = Phrase{"not proved: the body starts in a collider", "未能证明安全：角色出生时与碰撞体重叠"}
	VerdictOutOfBudget = Phrase{"not proved: the budget ran out", "未能证明安全：预算已用完"}
	VerdictCancelled   = Phrase{"not proved: the check was stopped", "未能证明安全：检查已中止"}
	VerdictNone        = Phrase{"only searched, not proved", "仅做了搜索，未经证明"}
	VerdictBoth        = Phrase{"{1}; {2}", "{1}；{2}"}
)
