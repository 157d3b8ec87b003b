package text

// A level's origin.
var (
	OriginDamaged = Phrase{"this part of the origin cannot be read: restore it, or delete the key origin", "origin 的这一部分无法读取：请将它恢复原样，或删除 origin 键"}
)

// What was done to a scene since a level was taken from it.
var (
	SceneAdded   = Phrase{"{1} was added", "新增了 {1}"}
	SceneRemoved = Phrase{"{1} was removed", "移除了 {1}"}
	SceneEdited  = Phrase{"{1} was changed", "修改了 {1}"}
	andMore      = Phrase{"and {1} more", "另有 {1} 项"}
)

// What a scene cannot express.
var (
	ApplyRefused      = Phrase{"the level cannot be written into this scene, which stays as it is:", "无法把关卡写入这个场景，场景保持原样："}
	ApplyCannot       = Phrase{"This cannot be applied: {1}.", "这一项无法写入：{1}。"}
	ApplyInexact      = Phrase{"no Transform was found that gives exactly these numbers, as happens under a parent of zero scale, for a tilted shape, or at a height that the import drops", "找不到能精确得到这些数值的 Transform；父对象缩放为零、形状倾斜，或高度在导入时被舍去，都会这样"}
	ApplyRect         = Phrase{"it has a RectTransform, which Unity places by its anchors", "它使用 RectTransform，位置由 Unity 按锚点决定"}
	ApplyUnderUnread  = Phrase{"it would go under a part of a model, or of a prefab that could not be read: choose another --root", "它将位于模型的某个部件或无法读取的预制体之下：请用 --root 另选根对象"}
	ApplyUnreadPrefab = Phrase{"it is part of a prefab that could not be read", "它属于一个无法读取的预制体"}
	ApplyAssumed      = Phrase{"it is a model whose {1} the scene does not give in full, and a guess would overwrite the model's own: change it in Unity, or delete the collider and add a new one", "它是模型，场景没有完整记录它的{1}，写入推测值会覆盖模型自身的值：请在 Unity 中修改，或删除这个碰撞体后重新添加"}
	ApplyUnderAssumed = Phrase{"it lies under the model {1}, whose {2} the scene does not give in full, so Unity might put it elsewhere: change it in Unity", "它位于模型 {1} 之下，而场景没有完整记录该模型的{2}，Unity 可能会把它放到别处：请在 Unity 中修改"}
	ApplyPlayerIsWall = Phrase{"the player's object has one of the level's colliders, so the two can only move together", "角色对象上带有关卡的碰撞体，两者只能一起移动"}
	ApplyReferred     = Phrase{"line {1} refers to the collider, so remove it in Unity", "第 {1} 行引用了这个碰撞体，请在 Unity 中移除它"}
	ApplyEncoding     = Phrase{"it is not UTF-8 with the line ends that Unity writes: save it in Unity first", "它的编码或换行符不是 Unity 写出的格式：请先在 Unity 中保存一次"}
	ApplyUnreadable   = Phrase{"the changed scene would not import: {1}", "修改后的场景将无法导入：{1}"}
	ApplyMissing      = Phrase{"{1} would not import as the level has it", "{1} 导入后会与关卡不一致"}
	ApplySurplus      = Phrase{"{1} would import as a collider that the level lacks", "{1} 会导入为关卡中没有的碰撞体"}
	ApplyOtherSpawn   = Phrase{"{1} would put the spawn point at {2}", "{1} 会使出生点变为 {2}"}
	ApplyCutMoves     = Phrase{"the changes move the default cut from y = {1} to y = {2}: pass --height {1}, now and from now on", "这些修改会使默认截面从 y = {1} 移到 y = {2}：请从现在起都加上 --height {1}"}
)

// Writing a scene.
var (
	ApplyNotScene  = Phrase{"{1} is not a Unity scene or prefab", "{1} 不是 Unity 场景或预制体"}
	ApplyNoCopy    = Phrase{"the scene stays as it is, since no copy of it could be kept: {1}", "无法保留场景的副本，因此场景保持原样：{1}"}
	ApplyOvertaken = Phrase{"it changed after it was read, so apply again", "该文件在读取之后又被修改，请重新写入"}
	ApplyNoOrigin  = Phrase{"the level does not record a scene that it was taken from, so there is no telling whose work this undoes", "关卡没有记录它取自哪个场景，因此无法判断这次写入会撤销哪些改动"}
	ApplyUndoes    = Phrase{"the scene has changed since the level was taken from it, and this undoes that:\n  {1}", "取出关卡之后场景又有改动，这次写入会撤销它们：\n  {1}"}
	ApplyNoPlayer  = Phrase{"the scene has no player object to hold the spawn point, so pass --spawn \"{1},{2}\" to start where the level does", "场景中没有角色对象可以保存出生点：要从关卡的出生点开始，请加上 --spawn \"{1},{2}\""}
)

// Applying in the window.
var (
	ApplyButton     = Phrase{"Apply to the scene…", "写入场景…"}
	WhichSceneTitle = Phrase{"Which scene?", "写入哪个场景？"}
	WhichSceneBody  = Phrase{"Give the path of the Unity scene that is to hold this level. You will see the changes before anything is written.", "请输入要写入这个关卡的 Unity 场景的路径。写入之前会先列出所有修改。"}
	ApplyNext       = Phrase{"Show the changes", "查看修改"}
	ApplyTitle      = Phrase{"Write the changes into the scene?", "要把修改写入场景吗？"}
	ApplyBody       = Phrase{"{1} to {2}:\n  {3}\nA copy of the scene is kept. If it is open in Unity, save it there first.", "将对 {2} 做 {1}：\n  {3}\n原场景会保留一份副本。如果场景正在 Unity 中打开，请先在那里保存。"}
	ApplyRiskBody   = Phrase{"Take care: {1}\n{2}", "请注意：{1}\n{2}"}
	ApplyDoAdd      = Phrase{"Add {1}", "添加 {1}"}
	ApplyYes        = Phrase{"Apply", "写入"}
	ApplyAnyway     = Phrase{"Apply anyway", "仍然写入"}
	ApplyNothing    = Phrase{"{1} has this level already", "{1} 已经与这个关卡一致"}
	ApplyFailed     = Phrase{"The scene was not changed.", "场景没有被修改。"}
	ApplyCopyKept   = Phrase{"The old scene is kept in {1}", "原场景已保留在 {1}"}
)

// A scene that changes on disk during an edit.
var (
	Merged          = Phrase{"Reloaded {1}, and kept your edits", "已重新载入 {1}，并保留了你的编辑"}
	MergeTitle      = Phrase{"The scene changed where you edited", "场景中你编辑过的内容也被修改了"}
	MergeBody       = Phrase{"{1} was reloaded with your edits. These were changed there too, in another way:\n  {2}", "已重新载入 {1} 并保留了你的编辑。以下内容在场景中也有不同的修改：\n  {2}"}
	MergeTakeTheirs = Phrase{"Take the scene's for these", "这几项以场景为准"}
	MergeSpawn      = Phrase{"the spawn point", "出生点"}
)
