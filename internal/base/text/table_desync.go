package text

// Comparing recordings.
var (
	DesyncGaps      = Phrase{"{1} has gaps in its tick numbers: {2} missing, from number {3} on", "{1} 的帧号不连续：共缺少 {2} 帧，最早缺少的是第 {3} 帧"}
	DesyncHashes    = Phrase{"the hashes differ on tick {1}, and are not compared until they agree: they may cover ticks that only one file holds", "第 {1} 帧的哈希不同，在重新一致之前不再比较哈希：其中可能计入了只有一个文件才有的帧"}
	DesyncMidMatch  = Phrase{"{1} begins in mid-match, so its first hash is taken as given", "{1} 从对局中途开始，因此它的第一个哈希不做校验"}
	DesyncDisjoint  = Phrase{"{1} and {2} have no tick in common: they begin at {3} and {4}", "{1} 和 {2} 没有共同的帧：它们分别从第 {3} 帧和第 {4} 帧开始"}
	DesyncOverlap   = Phrase{"{1} begins at {2} and {3} at {4}, so only the ticks that both hold are compared", "{1} 从第 {2} 帧开始，{3} 从第 {4} 帧开始，因此只比较两者都有的帧"}
	DesyncEnded     = Phrase{"{1} has ended, and {2} goes on.", "{1} 已经结束，而 {2} 还在继续。"}
	DesyncAgrees    = Phrase{"Apart from the hash, {1} agrees with the solver on this tick.", "不考虑哈希，{1} 在这一帧与求解器一致。"}
	DesyncDisagrees = Phrase{"Apart from the hash, {1} does not agree with the solver on this tick.", "不考虑哈希，{1} 在这一帧与求解器不一致。"}
	DesyncNoStart   = Phrase{`This is the first line and it has no "start", so the body began at the level's spawn point, {1}.`, "这是第一行，而且没有“start”，所以角色从关卡的出生点 {1} 出发。"}
	DesyncAfterGap  = Phrase{`Some earlier ticks are missing from the file. If the body moved on them, the line after the gap needs a "start".`, "文件缺少前面的一些帧。如果角色在那些帧里移动过，缺口之后的第一行需要带上“start”。"}
	DesyncCollider  = Phrase{"collider {1} ({2})", "碰撞体 {1}（{2}）"}
	DesyncValues    = Phrase{"{1} has {2} {3} in {4}, and {5} in {6}", "{1}的{2}在 {4} 中是 {3}，在 {6} 中是 {5}"}
	DesyncPlayer    = Phrase{"the player has {1} {2} in {3}, and {4} in {5}", "角色的 {1} 在 {3} 中是 {2}，在 {5} 中是 {4}"}
	DesyncOnlyIn    = Phrase{"{1} is only in {2}", "{1}只存在于 {2} 中"}
	DesyncType      = Phrase{"type", "类型"}
	DesyncCenter    = Phrase{"center", "中心"}
	DesyncRight     = Phrase{"right axis", "右轴（right）"}
	DesyncForward   = Phrase{"forward axis", "前轴（forward）"}
)

// Comparing recordings: what was not compared, and what else is worth knowing.
var (
	DesyncNoLevel     = Phrase{"{1} is a game log, which holds no level: name one with --level", "{1} 是游戏日志，其中不含关卡：请用 --level 指定"}
	DesyncVersions    = Phrase{"{1} is the log of a match (version 2) and {2} is the walk of one body (version 1), and the two cannot be compared", "{1} 是整场对局的日志（版本 2），{2} 是单个角色的行走记录（版本 1），两者无法比较"}
	DesyncPassedOver  = Phrase{"{1}: passed over fields that are unknown, or on the wrong kind of line: {2}", "{1}：以下字段无法识别或不属于所在的行，已忽略：{2}"}
	DesyncMeant       = Phrase{"{1} (did you mean {2}?)", "{1}（是不是想写{2}？）"}
	DesyncThrows      = Phrase{"{1}: the C# library would throw on {2}", "{1}：C# 库会在{2}抛出异常"}
	DesyncThrowsOften = Phrase{"{1}: the C# library would throw {3} times, first on {2}", "{1}：C# 库会抛出 {3} 次异常，第一次在{2}"}
	DesyncTick        = Phrase{"tick {1}", "第 {1} 帧"}
	DesyncTickOfUnit  = Phrase{"tick {1}, for {2}", "第 {1} 帧（单位{2}）"}
	DesyncLost        = Phrase{`{1}: {2} of {3} skills ("moved" lines) were lost, since the unit's next move began at its collider; the first is {4} on {5}`, "{1}：{3} 次技能位移（“moved”行）中有 {2} 次丢失，因为单位的下一次移动是从碰撞体的位置开始的；第一次是{5}的{4}"}
	DesyncSomeSkill   = Phrase{"one with no name", "未命名位移"}
	DesyncLonely      = Phrase{"state that only {1} has was never compared: {2}", "以下状态只有 {1} 才有，从未参与比较：{2}"}
	DesyncKeyOfMany   = Phrase{"{1} of {2} and {3} more", "{2}的{1}（另有 {3} 处）"}
)

// Comparing the logs of a match.
var (
	DesyncSwitched    = Phrase{"collider {1}", "碰撞体 {1}"}
	DesyncLineOf      = Phrase{"{1} of {2}", "{2}的{1}"}
	DesyncTestName    = Phrase{"The test is {1}.", "这次命中检测是{1}。"}
	DesyncLacks       = Phrase{"{1} has no such line on this tick.", "{1} 在这一帧没有对应的行。"}
	DesyncOtherCase   = Phrase{"It has one for {1}: letter case counts.", "它有{1}的对应行：名称区分大小写。"}
	DesyncOneTick     = Phrase{"{1} tick", "{1} 帧"}
	DesyncTicks       = Phrase{"{1} ticks", "{1} 帧"}
	DesyncSwap        = Phrase{"on tick {1}, {2} has {3} before {4}, and {5} has it after", "在第 {1} 帧，{2} 中{3}排在{4}之前，而 {5} 中排在其后"}
	DesyncOrder       = Phrase{"the lines of {1} come in another order: {2}", "有 {1}的行顺序不同：{2}"}
	DesyncSuspect     = Phrase{"The order is a suspect: {1}.", "顺序不同可能是原因：{1}。"}
	DesyncDamaged     = Phrase{"the logs were compared only up to a later fault: {1}", "只比较到了后面的一处错误为止：{1}"}
	DesyncUnconfirmed = Phrase{"tick {1} differs, and does not count, since a rollback could still withdraw it", "第 {1} 帧有差异，但它仍可能被回滚撤销，因此不计入结果"}
	DesyncAwaited     = Phrase{"waiting for {1}, which is not there yet", "{1} 还不存在，正在等待"}
	DesyncRestarted   = Phrase{"another game has begun, so the comparison starts afresh", "新的一局已经开始，重新开始比较"}
	DesyncPipeRestart = Phrase{"another game has begun, and {1} is a pipe, which cannot be read again", "新的一局已经开始，但 {1} 是管道，无法重新读取"}
)
