package apply

import (
	"cmp"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/text"
)

// These are the rules of a sound Unity file. They use none of package unityfile, on purpose: a mistake that the
// reader and the writer share must not pass.

// rawDocument is one object of a file, as text.
type rawDocument struct {
	class, id string
	stripped  bool
	body      string
}

func splitRaw(source string) (docs []*rawDocument) {
	for _, part := range strings.Split("\n"+source, "\n--- !u!")[1:] {
		header, body, _ := strings.Cut(part, "\n")
		words := append(strings.Fields(header), "", "", "")
		docs = append(docs, &rawDocument{words[0], strings.TrimPrefix(words[1], "&"), words[2] == "stripped", strings.TrimRight(body, "\r\n")})
	}
	return docs
}

func (d *rawDocument) isTransform() bool { return d.class == "4" || d.class == "224" }

// under returns the lines of a key of the document, or of an instance's m_Modification.
func (d *rawDocument) under(key string) (lines string, found bool) {
	indent := "  "
	if d.class == "1001" {
		indent = "    "
	}
	_, rest, found := strings.Cut(d.body, "\n"+indent+key+":")
	end := 0
	for line := range strings.Lines(rest) {
		content, isIndented := strings.CutPrefix(line, indent)
		belongs := strings.TrimSpace(line) == "" || isIndented && (content[0] == ' ' || content[0] == '-')
		if end > 0 && !belongs {
			break
		}
		end += len(line)
	}
	return rest[:end], found
}

// link returns the id under a key, or "" if it points to nothing in the file.
func (d *rawDocument) link(key string) string {
	lines, _ := d.under(key)
	return append(localIDs(lines), "")[0]
}

// localIDs returns the ids of the references in a text that have no GUID and are not 0.
func localIDs(source string) (ids []string) {
	for line := range strings.Lines(source) {
		for {
			before, rest, found := strings.Cut(line, "{fileID: ")
			if !found || strings.ContainsAny(before, `'"`) { // a name may look like a reference
				break
			}
			if end := strings.IndexAny(rest, ",}"); end > 0 && rest[end] == '}' && rest[:end] != "0" {
				ids = append(ids, rest[:end])
			}
			line = rest
		}
	}
	return ids
}

// fault is a broken rule, and the ids of the documents that break it.
type fault struct {
	rule        text.Phrase
	id, otherID string
}

// newFaults names the rules that after breaks. Real files often have a dangling reference already, so a fault
// that before has too does not count. A prefab must have one top object in any case.
func newFaults(before, after string, isPrefab bool) (lines []text.Arg) {
	old, docs := splitRaw(before), splitRaw(after)
	known, unchanged := map[fault]bool{}, map[string]string{}
	for _, f := range faultsOf(old) {
		known[f] = true
	}
	for _, d := range old {
		unchanged[d.id] = d.body
	}
	valid := yamlChecker{}
	tops := 0 // before 2018.3, a prefab describes itself in a document of an instance's class
	for _, d := range docs {
		if !d.stripped && (d.isTransform() && d.link("m_Father") == "" ||
			d.class == "1001" && d.link("m_TransformParent") == "" && !strings.Contains(d.body, "\n  m_RootGameObject:")) {
			tops++
		}
		if unchanged[d.id] != d.body && !valid.check(d.body) {
			lines = append(lines, text.Msg("the object with id {1} would not be valid YAML", text.Escape(d.id)))
		}
	}
	if isPrefab && tops != 1 {
		lines = append(lines, text.Msg("the prefab would have {1} top objects, and Unity keeps only one", tops))
	}
	for _, f := range faultsOf(docs) {
		if !known[f] {
			lines = append(lines, text.Msg(f.rule, text.Escape(f.id), text.Escape(f.otherID)))
		}
	}
	return lines
}

// yamlChecker parses each form of document once. New objects differ only in their numbers, and outside an
// escape a digit is as good as any other.
type yamlChecker map[string]bool

func (valid yamlChecker) check(body string) bool {
	form, previous := body, rune(0)
	if !strings.Contains(body, `\`) {
		form = strings.Map(func(r rune) rune {
			if '0' <= r && r <= '9' {
				if r = '0'; previous == '0' {
					return -1
				}
			}
			previous = r
			return r
		}, body)
	}
	valid[form] = valid[form] || yaml.Unmarshal([]byte(body), new(yaml.Node)) == nil
	return valid[form]
}

// faultsOf checks the references of a file. Each link between a parent and a child, and between an object and a
// component, is written at both ends, and the two must agree.
func faultsOf(docs []*rawDocument) (faults []fault) {
	byID, sceneRoots := map[string]*rawDocument{}, ""
	for _, d := range docs {
		if byID[d.id] != nil {
			faults = append(faults, fault{"two objects would have the id {1}", d.id, ""})
		}
		byID[d.id] = d
		if _, lists := d.under("m_Roots"); lists && d.class == "1660057539" {
			sceneRoots = d.id
		}
	}
	type link struct{ holder, member string }
	var links []link
	listed, claimed := map[link]int{}, map[link]int{}
	note := func(count map[link]int, holder, member string) {
		if byID[holder] != nil && byID[member] != nil {
			links = append(links, link{holder, member})
			count[link{holder, member}]++
		}
	}
	// A part inside an instance is written as the instance.
	whole := func(id string) string {
		if d := byID[id]; d != nil && d.stripped {
			return cmp.Or(d.link("m_PrefabInstance"), d.link("m_PrefabInternal"))
		}
		return id
	}
	// Only recent versions list what is added to an instance.
	claim := func(member, holder, listInInstance string) {
		if d := byID[holder]; d != nil && d.stripped {
			if holder = whole(holder); byID[holder] == nil {
				return
			}
			if _, lists := byID[holder].under(listInInstance); !lists {
				return
			}
		}
		note(claimed, holder, member)
	}
	for _, d := range docs {
		for _, id := range localIDs(d.body) {
			if byID[id] == nil {
				faults = append(faults, fault{"the object with id {1} would refer to {2}, which is not in the file", d.id, id})
			}
		}
		var lists []string
		switch {
		case d.stripped:
		case d.isTransform():
			lists = []string{"m_Children"}
			claim(d.id, cmp.Or(d.link("m_Father"), sceneRoots), "m_AddedGameObjects")
			claim(d.id, d.link("m_GameObject"), "m_AddedComponents")
		case d.class == "1001":
			lists = []string{"m_AddedGameObjects", "m_AddedComponents"}
			claim(d.id, cmp.Or(d.link("m_TransformParent"), sceneRoots), "m_AddedGameObjects")
		case d.class == "1":
			lists = []string{"m_Component"}
		case d.id == sceneRoots:
			lists = []string{"m_Roots"}
		default:
			claim(d.id, d.link("m_GameObject"), "m_AddedComponents")
		}
		for _, key := range lists {
			lines, _ := d.under(key)
			for _, id := range localIDs(lines) {
				note(listed, d.id, whole(id))
			}
		}
	}
	for _, l := range links {
		if listed[l] != claimed[l] {
			faults = append(faults, fault{"the objects with ids {1} and {2} would disagree on whether one belongs to the other", l.holder, l.member})
			listed[l] = claimed[l] // say it once
		}
	}
	return faults
}
