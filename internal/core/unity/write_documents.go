package unity

import (
	"fmt"
	"slices"
	"strings"
)

// The three documents of a new object, with Unity's fields in Unity's order. The GameObject has the
// id, the Transform the next, and the collider the one after.

// document leaves out the lines that are empty.
func (w *objectWriter) document(class class, name string, id fileID, lines ...string) string {
	lines = slices.Concat([]string{"m_ObjectHideFlags: 0"}, w.linkLines(spellReference(0), w.ownPrefab), lines)
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	return fmt.Sprintf("--- !u!%d &%d\n%s:\n  %s\n", class, id, name, strings.Join(lines, "\n  "))
}

func lineIf(wanted bool, line string) string {
	if wanted {
		return line
	}
	return ""
}

func (w *objectWriter) gameObject(id fileID, name string, colliderClass class) string {
	component := func(class class, id fileID) string {
		if w.version <= "4" {
			return fmt.Sprintf("- %d: %s", class, spellReference(id))
		}
		return "- component: " + spellReference(id)
	}
	var layer uint8
	if w.sibling != nil {
		layer = w.scene.objects[w.sibling.object].layer
	} else if w.root != none {
		layer = w.scene.objects[w.root].layer
	}
	return w.document(classGameObject, "GameObject", id,
		"serializedVersion: "+w.version,
		"m_Component:", component(classTransform, id+1), component(colliderClass, id+2),
		fmt.Sprint("m_Layer: ", layer),
		"m_Name: "+spellName(name),
		"m_TagString: Untagged", "m_Icon: {fileID: 0}", "m_NavMeshLayer: 0", "m_StaticEditorFlags: 0", "m_IsActive: 1")
}

func (w *objectWriter) transform(id fileID, o *object, order int) string {
	return w.document(classTransform, "Transform", id+1,
		"m_GameObject: "+spellReference(id),
		lineIf(w.listsOrder, "serializedVersion: 2"),
		"m_LocalRotation: "+spellVector(o.rotation[:], ""),
		"m_LocalPosition: "+spellVector(o.position[:], ""),
		"m_LocalScale: "+spellVector(o.scale[:], ""),
		lineIf(w.proportions, "m_ConstrainProportionsScale: 0"),
		"m_Children: []",
		"m_Father: "+spellReference(w.father),
		lineIf(!w.listsOrder, fmt.Sprint("m_RootOrder: ", order)),
		"m_LocalEulerAnglesHint: "+spellVector(o.eulerHint[:], ""))
}

func (w *objectWriter) collider(id fileID, class class) string {
	// copied returns a setting of the sibling's, if this file has its document.
	copied := func(key, otherwise string) string {
		if w.sibling != nil {
			if f, ok := w.ownField(w.sibling.at, key); ok {
				return key + ":" + strings.TrimRight(strings.ReplaceAll(f.text, "\r", ""), " \n")
			}
		}
		return otherwise
	}
	trigger, layers := "m_IsTrigger: 0", copied("m_IncludeLayers", "")
	if w.sibling != nil && w.sibling.trigger {
		trigger = "m_IsTrigger: 1"
	}
	lines := []string{
		"m_GameObject: " + spellReference(id), copied("m_Material", "m_Material: {fileID: 0}"),
		layers, copied("m_ExcludeLayers", ""), copied("m_LayerOverridePriority", ""),
		trigger, copied("m_ProvidesContacts", ""), "m_Enabled: 1",
	}
	// The layer overrides raised each class's version.
	if class == classBox {
		lines = append(lines, lineIf(layers == "", "serializedVersion: 2"), lineIf(layers != "", "serializedVersion: 3"), "m_Size: {x: 1, y: 1, z: 1}")
	} else {
		lines = append(lines, lineIf(layers != "", "serializedVersion: 2"), "m_Radius: 0.5", "m_Height: 2", "m_Direction: 1")
	}
	return w.document(class, colliderNames[class], id+2, append(lines, "m_Center: {x: 0, y: 0, z: 0}")...)
}
