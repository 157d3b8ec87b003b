package text

// A scene or prefab that cannot be read.
var (
	UnityBinary        = Phrase{"this is a binary file: in Unity, set Edit > Project Settings > Editor > Asset Serialization to Force Text, and save it again", "这是二进制文件：请在 Unity 中把 Edit > Project Settings > Editor > Asset Serialization 设为 Force Text，然后重新保存"}
	UnityTooLarge      = Phrase{"the file is over the limit of {1} MB for a scene or prefab", "文件超过了场景或预制体的大小上限 {1} MB"}
	UnityNotUTF16      = Phrase{"cannot read {1} as UTF-16: {2}", "无法按 UTF-16 读取 {1}：{2}"}
	UnityZeroByte      = Phrase{"there is a zero byte here: the file is cut off or damaged", "此处有空字节：文件被截断或已损坏"}
	UnityLFS           = Phrase{"this is a Git LFS pointer, not the file itself: run git lfs pull", "这是 Git LFS 指针，不是文件本身：请运行“git lfs pull”"}
	UnityNotScene      = Phrase{`this is not a Unity scene or prefab: no line begins with "--- !u!"`, "这不是 Unity 场景或预制体：没有以“--- !u!”开头的行"}
	UnityCutOff        = Phrase{"the file is cut off here", "文件在此处被截断"}
	UnityConflict      = Phrase{"unresolved merge conflict: resolve it in version control first", "存在未解决的合并冲突：请先在版本控制中解决"}
	UnityBadHeader     = Phrase{`{1} should read "--- !u!CLASS &ID": the file is cut off or damaged`, "{1}应是“--- !u!CLASS &ID”的形式：文件被截断或已损坏"}
	UnityBadID         = Phrase{"{1} has no valid class and id: the file is damaged", "{1}中没有有效的类型编号和 ID：文件已损坏"}
	UnityNoContent     = Phrase{"this object has no content: the file is cut off or damaged", "这个对象没有内容：文件被截断或已损坏"}
	UnityIDTwice       = Phrase{"the id {1} is already used on line {2}: the file is damaged, perhaps by a merge", "ID {1} 已在第 {2} 行用过：文件已损坏，可能是合并造成的"}
	UnityNoField       = Phrase{"this {1} has no {2}: the file is cut off or damaged", "这个 {1} 缺少 {2}：文件被截断或已损坏"}
	UnityNoSource      = Phrase{"this prefab instance has no m_SourcePrefab: the file is cut off or damaged", "这个预制体实例缺少 m_SourcePrefab：文件被截断或已损坏"}
	UnityNoTransform   = Phrase{"this collider's GameObject has no Transform: the file is cut off or damaged", "这个碰撞体所在的游戏对象没有 Transform：文件被截断或已损坏"}
	UnityTwoTransforms = Phrase{"this is a second Transform for the GameObject on line {1}: the file is damaged", "第 {1} 行的游戏对象在这里有了第二个 Transform：文件已损坏"}
	UnityParentCycle   = Phrase{"parent cycle: {1} is its own ancestor", "父子关系成环：{1}是它自己的祖先"}
	UnityStrayChild    = Phrase{"the child on line {1} names another parent: the hierarchy has a cycle, or was damaged by a merge", "第 {1} 行的子对象指向了另一个父对象：层级成环，或在合并时损坏了"}
	UnityPrefabCycle   = Phrase{"prefab cycle: {1}", "预制体循环嵌套：{1}"}
	UnityContains      = Phrase{" contains ", " 包含 "}
	UnityPrefabRoots   = Phrase{"the prefab {1} has {2} top objects, not one: it is cut off or damaged", "预制体 {1} 有 {2} 个顶层对象，而不是一个：文件被截断或已损坏"}
	UnityLacks         = Phrase{"the {1} with id {2} is not in the file, which ends at line {3}: it is cut off, or damaged by a merge", "文件中找不到 ID 为 {2} 的{1}，而文件到第 {3} 行就结束了：它被截断了，或在合并时损坏了"}
	UnityInstance      = Phrase{"prefab instance", "预制体实例"}
	UnityGameObject    = Phrase{"GameObject", "游戏对象"}
	UnityChild         = Phrase{"child", "子对象"}
	UnityParent        = Phrase{"parent", "父对象"}
	UnityComponent     = Phrase{"component", "组件"}
	UnityObject        = Phrase{"object", "对象"}
	UnityBadField      = Phrase{"{1} should be {2}, not {3}: the file is cut off or damaged", "{1} 应是{2}，而不是{3}。文件被截断或已损坏"}
	UnityBadItem       = Phrase{"this item should be {1}, not {2}: the file is cut off or damaged", "这一项应是{1}，而不是{2}。文件被截断或已损坏"}
	UnityWantAxis      = Phrase{"0, 1 or 2", "数字 0、1 或 2"}
	UnityWantReference = Phrase{"a reference such as {1}", "形如 {1} 的引用"}
	UnityWantList      = Phrase{"a list with one item to a line", "每行一项的列表"}
	UnityWantInteger   = Phrase{"a whole number", "整数"}
	UnityWantVector    = Phrase{"a number for each of {1}", "各分量（{1}）都是数字的向量"}
	UnityWantShortName = Phrase{"a name of at most 64 KB", "不超过 64 KB 的名称"}
	UnityWantQuotes    = Phrase{"a name in matching quotes", "引号成对的名称"}
)

// A scene that is over a limit.
var (
	UnityManyObjects   = Phrase{"the file is over the limit of {1} objects and components", "文件中对象和组件的数量超过了上限 {1}"}
	UnityManyParts     = Phrase{"prefab instances expand past the limit of {1} objects and components (a level holds {2} colliders at most)", "预制体实例展开后，对象和组件的数量超过了上限 {1}（一个关卡最多有 {2} 个碰撞体）"}
	UnityManyColliders = Phrase{"there are {1} colliders under the root, over the limit of {2}: choose a part with --root", "根对象下有 {1} 个碰撞体，超过了上限 {2}：请用 --root 选择其中一部分"}
	UnityManyParents   = Phrase{"the colliders have {1} parents above them in all, over the limit of {2}: choose a part with --root", "各碰撞体的父级层数合计为 {1}，超过了上限 {2}：请用 --root 选择其中一部分"}
	UnityManyWarnings  = Phrase{"there are more than {1} warnings: choose a part of the scene with --root", "警告超过了 {1} 条：请用 --root 选择场景的一部分"}
	UnityTooDeep       = Phrase{"{1} is nested past the limit of {2} parents", "{1}的嵌套层数超过了上限 {2}"}
	UnityLongPaths     = Phrase{"the objects' paths add up to more than the limit of {1} MB", "对象路径的总长度超过了上限 {1} MB"}
	UnityOutOfRange    = Phrase{"{1} has a position, rotation or size that is not a number, or is past the limit of {2}", "{1} 的位置、旋转或尺寸不是有效的数字，或超过了上限 {2}"}
)

// Choosing what to import.
var (
	UnityBadRule      = Phrase{"unknown shape rule {1}: use transform or collider", "未知的形状规则{1}：请使用 transform 或 collider"}
	UnityBadAssets    = Phrase{"--assets: {1} is not a folder", "--assets：{1} 不是文件夹"}
	UnitySeveralRoots = Phrase{"several objects could be the root; choose one with --root:", "有多个对象可以作为根对象，请用 --root 选择一个："}
	UnityRootUnclear  = Phrase{"--root {1} could be any of {2} objects:", "--root 指定的{1}对应 {2} 个对象："}
	UnityNoRootAtAll  = Phrase{"no object is named {1}, and none has a collider", "没有名为{1}的对象，也没有带碰撞体的对象"}
	UnityNoRoot       = Phrase{"no object is named {1}; --root could be:", "没有名为{1}的对象。--root 可以是："}
	UnityMoreRoots    = Phrase{"and {1} more", "还有 {1} 个"}
)

// A scene with no walls to import.
var (
	UnityNoColliders    = Phrase{"no colliders to import in {1}", "没有可导入的碰撞体。查找范围：{1}"}
	UnityOnlyFloor      = Phrase{"there are no walls: {1} looks like a floor", "没有墙：{1} 看起来是地面"}
	UnityOnlyFloors     = Phrase{"there are no walls: {1} and {2} more look like floors", "没有墙：{1} 和另外 {2} 个碰撞体看起来都是地面"}
	UnityInstead        = Phrase{"in place of walls it has {1}, which cannot be imported: cover them with boxes and capsules", "场景中有的是 {1}，这些都无法导入：请用盒体和胶囊体覆盖它们"}
	UnityOfClass        = Phrase{"{1} × {2}", "{1} 个 {2}"}
	UnityScriptLike     = Phrase{"{1} script that looks like a collider", "{1} 个看起来像碰撞体的脚本"}
	UnityScriptsLike    = Phrase{"{1} scripts that look like colliders", "{1} 个看起来像碰撞体的脚本"}
	UnityOutsideRoot    = Phrase{"outside the root: {1}", "根对象之外还有 {1}"}
	UnityTryFlags       = Phrase{"{1} gives {2}", "使用 {1} 可以导入 {2}"}
	UnityTryAsTheGame   = Phrase{"{1}: it takes triggers and disabled colliders too, at any height, as the games do", "{1}：它和游戏一样，不论高度，也导入触发器和已禁用的碰撞体"}
	UnityTryNoHeight    = Phrase{"leaving out --height gives {1}", "去掉 --height 可以导入 {1}"}
	UnityTryFloorAsWall = Phrase{"if that is no floor, {1}", "如果那不是地面，{1}"}
)

// How much of a scene an import has.
var (
	UnityMuchLeftOut    = Phrase{"Much of the scene was left out: {1}. Walls may be missing.", "场景中有大量内容没有导入：{1}。墙可能不完整。"}
	UnityLostOf         = Phrase{"{1} of {2}", "{2}中的 {1} 个"}
	UnityUnreadOne      = Phrase{"any colliders in {1} prefab instance", "{1} 个预制体实例中可能含有的碰撞体"}
	UnityUnreadSeveral  = Phrase{"any colliders in {1} prefab instances", "{1} 个预制体实例中可能含有的碰撞体"}
	UnityLossesAnd      = Phrase{", and ", "，以及 "}
	UnityScope          = Phrase{"The verdict is about what was imported from the scene: {1}.", "结论只针对从场景导入的 {1}。"}
	UnityScopeLacks     = Phrase{"The verdict is about what was imported from the scene: {1}. Left out: {2}.", "结论只针对从场景导入的 {1}。没有导入的有：{2}。"}
	UnityMayBeLeftOut   = Phrase{"The wall may be in the scene and have been left out: see the warnings of the import first.", "场景里可能本来就有墙，只是没有导入：请先查看导入警告。"}
	UnityLeftOutShort   = Phrase{"Much of the scene was left out: walls may be missing", "场景中有大量内容没有导入，墙可能不完整"}
	UnitySafeAsImported = Phrase{"imported part safe", "已导入部分安全"}
	UnityProvedInPart   = Phrase{"What was imported is proved safe from breaches, but much of a scene was left out.", "已导入的部分已证明不会穿墙，但场景中有大量内容没有导入。"}
	UnityGroup          = Phrase{"{1} ({2})", "{1}（{2} 处）"}
	UnityGroupSuchAs    = Phrase{"{1}, such as {2}", "{1}，例如 {2}"}
	UnityMoreOfCause    = Phrase{"{1} more of this kind", "另有 {1} 处同类警告"}
	UnityNthOf          = Phrase{"{1} of {2}", "第 {1} 处，共 {2} 处"}
)

// The summary of an import.
var (
	UnityAside         = Phrase{"{1} ({2})", "{1}（{2}）"}
	UnityRootLine      = Phrase{"root: {1}", "根对象：{1}"}
	UnityWholeScene    = Phrase{"the whole scene", "整个场景"}
	UnityGivenBy       = Phrase{"given by {1}", "由 {1} 指定"}
	UnityRootByField   = Phrase{"from the script field {1}", "来自脚本字段 {1}"}
	UnityRootByName    = Phrase{"found by its name", "按名称找到"}
	UnityRootNotFound  = Phrase{"no script has a transEnvCollider or transEnvRoot, and no object is named EnvCollider or EnvRoot", "没有脚本带有 transEnvCollider 或 transEnvRoot 字段，也没有名为 EnvCollider 或 EnvRoot 的对象"}
	UnityAsTheGame     = Phrase{"shapes: transform (as the game reads them: from each object's position, rotation and own scale)", "形状：transform（与游戏的读法一致，取自每个对象的位置、旋转和自身缩放）"}
	UnityHeightUnused  = Phrase{"{1}; --height applies only to --shapes collider", "{1}；--height 只对 --shapes collider 有效"}
	UnityAsDrawn       = Phrase{"shapes: collider (as Unity draws them), cut at height {1} ({2})", "形状：collider（与 Unity 中显示的一致），在高度 {1} 处取截面（{2}）"}
	UnityBusiestHeight = Phrase{"where most colliders are", "这个高度的碰撞体最多"}
	UnityCountsLine    = Phrase{"colliders: {1}, {2}", "碰撞体：{1}、{2}"}
	UnityLeftOutLine   = Phrase{"left out: {1}", "未导入：{1}"}
	UnityOutInactive   = Phrase{"{1} inactive", "{1} 个未激活"}
	UnityOutDisabled   = Phrase{"{1} disabled", "{1} 个已禁用"}
	UnityOutOnPlayer   = Phrase{"{1} on the player", "{1} 个在角色身上"}
	UnityOutEmpty      = Phrase{"{1} of zero size", "{1} 个尺寸为零"}
	UnityOutBelow      = Phrase{"{1} below the cut", "{1} 个低于截面"}
	UnityOutAbove      = Phrase{"{1} above the cut", "{1} 个高于截面"}
	UnityOutSpheres    = Phrase{"{1} spherical", "{1} 个球形碰撞体"}
	UnitySpawnLine     = Phrase{"spawn: {1} ({2})", "出生点：{1}，{2}"}
	UnitySpawnObject   = Phrase{"the object {1}", "取自对象 {1}"}
	UnitySpawnEnclosed = Phrase{"a free spot inside the walls", "围墙内的一处空地"}
	UnitySpawnAmong    = Phrase{"a free spot among the colliders, which enclose nothing", "碰撞体之间的一处空地，它们没有围出封闭区域"}
	UnitySpawnBeside   = Phrase{"beside the colliders", "位于所有碰撞体的外侧"}
)

// Things that an import counts, as one and as several.
var (
	UnityBox       = Phrase{"{1} box", "{1} 个盒体"}
	UnityBoxes     = Phrase{"{1} boxes", "{1} 个盒体"}
	UnityCylinder  = Phrase{"{1} cylinder", "{1} 个圆柱"}
	UnityCylinders = Phrase{"{1} cylinders", "{1} 个圆柱"}
	UnityCollider  = Phrase{"{1} collider", "{1} 个碰撞体"}
	UnityColliders = Phrase{"{1} colliders", "{1} 个碰撞体"}
	UnityFloor     = Phrase{"{1} floor", "{1} 个地面"}
	UnityFloors    = Phrase{"{1} floors", "{1} 个地面"}
	UnityTrigger   = Phrase{"{1} trigger", "{1} 个触发器"}
	UnityTriggers  = Phrase{"{1} triggers", "{1} 个触发器"}
)

// The warnings of an import. Each follows an object's path.
var (
	UnityMissingPrefab      = Phrase{"its prefab (GUID {1}) is not under {2}, so any colliders in it are left out: {3}", "在 {2} 下找不到它的预制体（GUID {1}），其中的碰撞体没有导入：{3}"}
	UnityPrefabNotNearby    = Phrase{"its prefab (GUID {1}) is not in the scene's folder, so any colliders in it are left out: name the project's Assets folder with --assets", "在场景所在的文件夹中找不到它的预制体（GUID {1}），其中的碰撞体没有导入：请用 --assets 指定项目的 Assets 文件夹"}
	UnityTryWiderAssets     = Phrase{"that is not a project's Assets folder, so the prefab may lie outside it", "这不是项目的 Assets 文件夹，预制体可能在它之外"}
	UnityTryNoAssets        = Phrase{"it is found if you leave out --assets", "去掉 --assets 就能找到它"}
	UnityPrefabNotInProject = Phrase{"its prefab (GUID {1}) is neither under {2} nor in the project's packages, so any colliders in it are left out: restore it with its .meta file, or open the project in Unity to fetch the packages", "在 {2} 和项目的包中都找不到它的预制体（GUID {1}），其中的碰撞体没有导入：请恢复它和它的 .meta 文件，或在 Unity 中打开项目以下载所需的包"}
	UnityEncryptedGUID      = Phrase{"its prefab (GUID {1}) cannot be found, since Tuanjie, Unity's edition for China, encrypts the GUIDs in .meta files, so any colliders in it are left out: unpack the instance in a copy of the scene (Prefab > Unpack Completely)", "团结引擎会加密 .meta 文件中的 GUID，因此找不到它的预制体（GUID {1}），其中的碰撞体没有导入：请在场景的副本中完全解压缩这个实例（Prefab > Unpack Completely）"}
	UnitySameGUID           = Phrase{"its prefab was read from {1}, but the same GUID is in {2}, and Unity may use that: delete the copy, or its .meta file", "它的预制体取自 {1}，但 {2} 也有相同的 GUID，Unity 用的可能是后者：请删除多余的副本或其 .meta 文件"}
	UnityAssumed            = Phrase{"the scene does not give all of this model's {1}, so the default was taken (position 0, rotation 0, scale 1); if the inspector shows other values, its colliders differ", "场景没有完整记录这个模型的{1}，已按默认值导入（位置 0、旋转 0、缩放 1）；如果检查器中显示的是其他值，碰撞体会与实际不同"}
	UnityAssumedMany        = Phrase{"the scene does not give all of the {1} of {2} models, of which this is the first, so the default was taken (position 0, rotation 0, scale 1); if the inspector shows other values, their colliders differ", "包括它在内，场景没有完整记录 {2} 个模型的{1}，已按默认值导入（位置 0、旋转 0、缩放 1）；如果检查器中显示的是其他值，碰撞体会与实际不同"}
	UnityRowPosition        = Phrase{"position", "位置"}
	UnityRowRotation        = Phrase{"rotation", "旋转"}
	UnityRowScale           = Phrase{"scale", "缩放"}
	UnityScriptCollider     = Phrase{"a script that looks like a collider, such as Photon Quantum's, is not imported", "这个脚本看起来是碰撞体（例如 Photon Quantum 的），没有导入"}
	UnityInsideModel        = Phrase{"its {1} is attached to a part inside a model, whose place only the model's file has, so it is left out: put it on the model's top object, or unpack the instance", "它的 {1} 挂在模型内部的部件上，该部件的位置只记录在模型文件中，因此没有导入：请把它挂到模型的顶层对象上，或解压缩这个实例"}
	UnityPrefabFromPipe     = Phrase{"its prefab (GUID {1}) is not to be found from a pipe, so any colliders in it are left out: name the project's Assets folder with --assets", "场景来自管道，无法查找它的预制体（GUID {1}），其中的碰撞体没有导入：请用 --assets 指定项目的 Assets 文件夹"}
	UnityModelPrefab        = Phrase{"{1} is a model, so any colliders that Unity generates for it are left out", "{1} 是模型，Unity 为它生成的碰撞体没有导入"}
	UnityBinaryPrefab       = Phrase{"{1} is a binary prefab, so any colliders in it are left out: set Asset Serialization to Force Text", "{1} 是二进制预制体，其中的碰撞体没有导入：请把 Asset Serialization 设为 Force Text"}
	UnityNotImported        = Phrase{"a {1} is not imported", "不支持 {1}，没有导入"}
	UnityUnplaced           = Phrase{"its {1} is attached to a part of a prefab that could not be read, so its place and size are unknown and it is left out", "它的 {1} 挂在一个无法读取的预制体下，位置和尺寸未知，没有导入"}
	UnityRootUnplaced       = Phrase{"the root is attached to a prefab that could not be read, so the level may lie elsewhere", "根对象挂在一个无法读取的预制体下，关卡的实际位置可能不同"}
	UnityZeroSize           = Phrase{"its size is zero, so it is left out", "尺寸为零，没有导入"}
	UnityZeroScale          = Phrase{"its scale is zero, so it is left out; the game keeps it, and will behave differently here", "缩放为零，没有导入；游戏会保留它，所以此处的表现会与游戏不同"}
	UnityNegativeScale      = Phrase{"its scale is negative and was taken as positive; the game keeps the sign, and will behave differently here", "缩放为负，已按正值导入；游戏会保留负号，所以此处的表现会与游戏不同"}
	UnitySphere             = Phrase{"the game does not read a SphereCollider, so it is left out", "游戏不读取 SphereCollider，因此没有导入"}
	UnityLyingCapsule       = Phrase{"the capsule is not upright, so it became the box around its footprint", "胶囊体不是竖直的，已按它在地面上投影的外接盒体导入"}
	UnityTiltedFootprint    = Phrase{"the box is tilted, so it became its footprint", "盒体是倾斜的，已按它在地面上的投影导入"}
	UnityTiltedAxes         = Phrase{"the box is tilted; the game uses its tilted axes as they are, so it does not block where it appears to", "盒体是倾斜的；游戏直接使用倾斜的轴，所以实际阻挡的位置与看到的不同"}
	UnityOtherHeight        = Phrase{"the cylinder is at y = {1} and the player at y = {2}; the game treats it as a sphere, so it blocks less than it appears to", "圆柱位于 y = {1}，角色位于 y = {2}；游戏把它当作球体，所以实际阻挡的范围比看到的小"}
	UnityIgnores            = Phrase{"the game ignores {1}: it has {2} where Unity draws {3}", "游戏会忽略{1}。游戏中是{2}；Unity 中显示的是{3}"}
	UnityAnd                = Phrase{" and ", "，以及"}
	UnityIgnoredSize        = Phrase{"the collider's Size", "碰撞体的大小（Size）"}
	UnityIgnoredRadius      = Phrase{"the collider's Radius", "碰撞体的半径（Radius）"}
	UnityIgnoredCenter      = Phrase{"the collider's Center", "碰撞体的中心（Center）"}
	UnityIgnoredLean        = Phrase{"that the capsule is not upright", "胶囊体的倾斜"}
	UnityIgnoredScales      = Phrase{"every scale but X", "除 X 以外的缩放"}
	UnityIgnoredParents     = Phrase{"its parents' scale", "父对象的缩放"}
	UnityRoundOutline       = Phrase{"radius {1} at {2}", "半径 {1}、中心 {2}"}
	UnityBoxOutline         = Phrase{"{1} × {2} at {3}", "尺寸 {1} × {2}、中心 {3}"}
	UnitySpawnOverlaps      = Phrase{"the player starts overlapping {1}: {2}", "角色出生时与 {1} 重叠：{2}"}
	UnityNoFreeSpot         = Phrase{"no free spot was found among the colliders, so the player starts beside them: {1}", "碰撞体之间找不到空地，所以角色出生在它们的外侧：{1}"}
	UnityTrySpawn           = Phrase{"choose another place with --spawn", "请用 --spawn 另选出生点"}
	UnityTryDropFloors      = Phrase{"a floor was taken as a wall, so drop floors with --shapes collider", "有地面被当成了墙，请用 --shapes collider 排除地面"}
	UnityTryOtherCut        = Phrase{"the cut goes through a floor, so leave out --height", "截面穿过了地面，请去掉 --height"}
)

// The changes to make in Unity. The inspector's labels also stand in English, as many keep their editor.
var (
	UnityChange       = Phrase{"{1} change", "{1} 处修改"}
	UnityChanges      = Phrase{"{1} changes", "{1} 处修改"}
	UnityNthTwin      = Phrase{"{1} (number {2} of the {3} with this path, from the top)", "{1}（路径相同的 {3} 个对象中，从上往下第 {2} 个）"}
	UnityDoAdd        = Phrase{"Add {1}: an empty object, last among its siblings, with a {2} of the default size", "添加 {1}：新建空对象，排在同级对象的最后，再挂上默认大小的 {2}"}
	UnityDoRemove     = Phrase{"Remove the {1} from {2}", "移除 {2} 上的 {1}"}
	UnityDoEdit       = Phrase{"Change {1}", "修改 {1}"}
	UnityName         = Phrase{"Name", "名称 Name"}
	UnityPosition     = Phrase{"Position", "位置 Position"}
	UnityRotation     = Phrase{"Rotation", "旋转 Rotation"}
	UnityScale        = Phrase{"Scale", "缩放 Scale"}
	UnityUnchanged    = Phrase{"{1}  (unchanged)", "{1}  （不变）"}
	UnityNote         = Phrase{"Note: {1}", "注意：{1}"}
	UnityNoteStays    = Phrase{"This keeps it where it is when its parent changes.", "这样修改后，它就不会跟着父对象移动。"}
	UnityNoteOther    = Phrase{"This also moves {1} other collider on the same object, which is not in the level.", "同一对象上另有 {1} 个不属于关卡的碰撞体，也会跟着移动。"}
	UnityNoteOthers   = Phrase{"This also moves {1} other colliders on the same object, which are not in the level.", "同一对象上另有 {1} 个不属于关卡的碰撞体，也会跟着移动。"}
	UnityNoteChild    = Phrase{"This also moves its children ({1} object).", "它的 {1} 个子对象也会跟着移动。"}
	UnityNoteChildren = Phrase{"This also moves its children ({1} objects).", "它的 {1} 个子对象也会跟着移动。"}
	UnityNoteBelow    = Phrase{"{1} The level's colliders among them get their own changes below, where they need one.", "{1}其中属于关卡的碰撞体如需修改，会在下面单独列出。"}
	UnityNoteSplit    = Phrase{"It cannot share the object any longer, and is added again below as an object of its own.", "它不能再与其他碰撞体共用一个对象，下面会把它作为单独的对象重新添加。"}
	UnityNoteSpawn    = Phrase{"This is the spawn point.", "这是出生点。"}
	UnityNoteOrder    = Phrase{"The game reads all boxes before the cylinders, so this one will come earlier in the list.", "游戏先读取所有盒体，再读取圆柱，所以它在列表中的位置会提前。"}
)
