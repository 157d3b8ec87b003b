package limits

// Limits on Unity scenes.
const (
	SceneBytes     = 200 << 20 // one scene or prefab file
	SceneDocuments = 2_000_000 // objects and components written in one file
	// SceneParts bounds the objects and components that expanding prefab instances may make, at all
	// levels of nesting together. Each takes about 150 bytes.
	SceneParts = 3_000_000
	SceneDepth = 500       // parents above a collider
	SceneSteps = 5_000_000 // parents above a collider, summed over all colliders
	ScenePaths = 64 << 20  // bytes in the hierarchy paths of all colliders and warnings
)
