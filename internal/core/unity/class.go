package unity

// class is Unity's number for a type of object.
type class int32

const (
	classGameObject    class = 1
	classTransform     class = 4
	classMesh          class = 64
	classBox           class = 65
	classScript        class = 114
	classSphere        class = 135
	classCapsule       class = 136
	classCharacter     class = 143
	classWheel         class = 146
	classRectTransform class = 224
	classInstance      class = 1001
	classSceneRoots    class = 1660057539

	// classScriptCollider is no class of Unity's, but a script that looks like a collider.
	classScriptCollider = -classScript
)

// colliderNames holds every class of collider, also those that only ever get a warning.
var colliderNames = map[class]string{
	classBox: "BoxCollider", classSphere: "SphereCollider", classCapsule: "CapsuleCollider", classMesh: "MeshCollider",
	classCharacter: "CharacterController", classWheel: "WheelCollider", 154: "TerrainCollider",
	58: "CircleCollider2D", 60: "PolygonCollider2D", 61: "BoxCollider2D", 66: "CompositeCollider2D",
	68: "EdgeCollider2D", 70: "CapsuleCollider2D", 19719996: "TilemapCollider2D",
	classScriptCollider: "MonoBehaviour",
}
