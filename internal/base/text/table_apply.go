package text

// A level's origin.
var (
	OriginDamaged = Phrase{"this part of the origin cannot be read: restore it, or delete the key origin", "origin 的这一部分无法读取：请将它恢复原样，或删除 origin 键"}
)
