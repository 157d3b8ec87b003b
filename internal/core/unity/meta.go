package unity

import (
	"strconv"
	"strings"
)

// readGUID returns the GUID in a .meta file, in lower case, or "".
func readGUID(files Files, meta string) string {
	for line := range strings.Lines(readHead(files, meta, 512)) { // it is on the second line
		if guid, ok := strings.CutPrefix(line, "guid:"); ok {
			return strings.ToLower(strings.TrimSpace(guid))
		}
	}
	return ""
}

// isEncrypted reports whether a GUID is the Base64 text that Tuanjie writes into .meta files in place of
// 32 hex digits. Its scenes keep the digits, so the two cannot be matched.
func isEncrypted(guid string) bool {
	return len(guid) > 32 && strings.Trim(guid, "0123456789abcdef") != ""
}

// modelSettings is what a model's .meta file says.
type modelSettings struct {
	noColliders bool   // Generate Colliders is off
	top         topIDs // zero unless the file lists them, as it does for a model from before 2019
}

func readModelSettings(files Files, meta string) (settings modelSettings) {
	const topName, longest = "//RootNode", 16 << 20
	var listed [2]string // the class and the id on the line before
	for line := range strings.Lines(readHead(files, meta, longest)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch {
		case key == "addColliders":
			settings.noColliders = value == "0"
		case value == topName && key == "second": // internalIDToNameTable
			settings.top.set(listed[0], listed[1])
		case value == topName: // fileIDToRecycleName, where an id is its class and five more digits
			settings.top.set(key[:max(len(key)-5, 0)], key)
		}
		listed = [2]string{key, value}
	}
	return settings
}

func (t *topIDs) set(classNumber, id string) {
	number, _ := strconv.ParseInt(id, 10, 64)
	switch classNumber {
	case strconv.Itoa(int(classGameObject)):
		t.gameObject = fileID(number)
	case strconv.Itoa(int(classTransform)):
		t.transform = fileID(number)
	}
}
