// Package assets holds the levels that are built into contactlens.
//
// "tour" is a walled playground with one station for each case that the classic solver meets, its
// flaws included. "arena" is a three-lane MOBA map of some 200 colliders.
package assets

import "embed"

//go:embed levels/*.yaml
var levelFiles embed.FS

// LevelNames returns the names of the built-in levels, with the one for newcomers first.
func LevelNames() []string { return []string{"tour", "arena"} }

// Level returns a copy of a built-in level's YAML, and whether there is a level of that name.
func Level(name string) ([]byte, bool) {
	data, err := levelFiles.ReadFile("levels/" + name + ".yaml")
	return data, err == nil
}
