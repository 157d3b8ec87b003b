package text

// What a mend changes.
var (
	MendFill     = Phrase{"Add the box {1}, {2} by {3}, at {4}, between {5}.", "在{5}之间添加盒体{1}，位于 {4}，尺寸为 {2} × {3}。"}
	MendClose    = Phrase{"Close the way between {5} with the box {1}, {2} by {3}, at {4}.", "用盒体{1}封住{5}之间的通道，它位于 {4}，尺寸为 {2} × {3}。"}
	MendPlate    = Phrase{"Add the box {1}, {2} by {3}, at {4}, over the joint of {5}.", "添加盒体{1}盖住{5}的接缝，它位于 {4}，尺寸为 {2} × {3}。"}
	MendPost     = Phrase{"Add the cylinder {1}, of radius {2}, at {3}, over the joint of {4}.", "添加圆柱{1}盖住{4}的接缝，它位于 {3}，半径为 {2}。"}
	MendMerge    = Phrase{"Merge {1} into {2}, which becomes {3} by {4}.", "把{1}并入{2}，合并后的尺寸为 {3} × {4}。"}
	MendDrop     = Phrase{"Remove {1}, which lies wholly within {2}.", "删除{1}，它完全被{2}盖住。"}
	MendGrow     = Phrase{"Enlarge {1} to {3} by {4}, which hides its joint with {2}.", "把{1}加大到 {3} × {4}，盖住它与{2}的接缝。"}
	MendShrink   = Phrase{"Cut {1} back from {2}, which widens the passage to {3}.", "把{1}靠近{2}的一侧缩回一些，通道加宽到 {3}。"}
	MendMove     = Phrase{"Move {1} by {4} away from {2}, which widens the passage to {3}.", "把{1}朝远离{2}的方向移动 {4}，通道加宽到 {3}。"}
	MendFor      = Phrase{"{1} It is for the {2} at {3}.", "{1}针对 {3} 处的问题：{2}。"}
	MendForDoubt = Phrase{"{1} The proof was in doubt at {2}.", "{1}原先 {2} 处无法证明安全。"}
	MendThen     = Phrase{"{1} {2}", "{1}{2}"}
)

// What a mend comes to.
var (
	MendNoChange    = Phrase{"No change was made.", "未做任何修改。"}
	MendOneChange   = Phrase{"1 change.", "共 1 处修改。"}
	MendChanges     = Phrase{"{1} changes.", "共 {1} 处修改。"}
	MendNoFloorLost = Phrase{"No floor is lost.", "可行走区域没有减少。"}
	MendFloorLost   = Phrase{"Floor lost: {1} of {2} square units ({3}%).", "可行走区域共 {2} 平方单位，减少了 {1}（{3}%）。"}
	MendProved      = Phrase{"Proved safe for every hero, and no error was found.", "已证明对所有英雄都安全，也没有发现其他错误。"}
	MendNotProved   = Phrase{"The level is not proved safe.", "尚未证明关卡安全。"}
	MendOnlyNear    = Phrase{"Only this place was checked, not the whole level.", "只检查了这一处，未检查整个关卡。"}
	MendStopped     = Phrase{"The mend was stopped, and nothing is proved.", "修复已中止，未得出任何证明。"}
	MendMoreWarned  = Phrase{"The warnings for {1} rose from {2} to {3}.", "{1}的警告从 {2} 条增加到 {3} 条。"}
)

// What a mend leaves.
var (
	MendLeft          = Phrase{"{1} at {2}: {3}", "{1}，位于 {2}：{3}"}
	MendDoubt         = Phrase{"The proof is in doubt at {1}.", "{1} 处无法证明安全。"}
	MendNoSmallChange = Phrase{"No small change was found that mends it.", "没有找到能修复它的小改动。"}
	MendFlatWall      = Phrase{"At speed {1}, a body of radius {2} gets through a flat wall, so no edit helps.", "速度为 {1} 时，半径 {2} 的角色连平直的墙都能穿过，修改关卡无济于事。"}
	MendFlatDoubt     = Phrase{"At speed {1}, not even a flat wall is proved to hold a body of radius {2}, so no edit helps.", "速度为 {1} 时，连平直的墙都无法证明挡得住半径 {2} 的角色，修改关卡无济于事。"}
	MendFlatLimit     = Phrase{"A short, unturned wall is proved to hold it up to {1}, and others may need less: slow down that far, or shorten dt, and mend again.", "已证明速度不超过 {1} 时，未旋转的短墙挡得住它，其他墙可能要求更低：请把速度降到这个值以内，或减小 dt，然后重新修复。"}
	MendNoWallHolds   = Phrase{"No lower speed was proved either: enlarge the radius.", "更低的速度同样无法证明安全：请加大半径。"}
	MendUndecided     = Phrase{"The passage must be closed or widened, and that is your choice.", "这条通道必须封住或加宽，请你来决定。"}
	MendOtherSide     = Phrase{"No change was found for the side that you chose, but the other side mends it.", "按所选的方式没有找到可行的修改，但换一种方式可以修复。"}
	MendPostponed     = Phrase{"It was left to keep the changes few: mend again to go on.", "为避免一次改动过多，暂未处理：再修复一次即可继续。"}
	MendUnfinished    = Phrase{"The check of {1} was not finished.", "对{1}的检查没有完成。"}
	MendSpawn         = Phrase{"The body starts in a collider, so nothing can be proved: move the spawn point.", "角色出生时与碰撞体重叠，无法证明安全：请移动出生点。"}

	MendChoice      = Phrase{"The passage at {1} must be closed or widened.", "{1} 处的通道必须封住或加宽。"}
	MendToClose     = Phrase{"To close it: {1}", "封住：{1}"}
	MendToWiden     = Phrase{"To widen it: {1}", "加宽：{1}"}
	MendCannotClose = Phrase{"No small change was found that closes it.", "没有找到能封住它的小改动。"}
	MendCannotWiden = Phrase{"No small change was found that widens it.", "没有找到能加宽它的小改动。"}
	MendSideCosts   = Phrase{"That takes {1} square units of floor.", "可行走区域会因此减少 {1} 平方单位。"}
)
