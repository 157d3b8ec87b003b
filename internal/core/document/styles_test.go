package document_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// styler writes random levels in the many ways that people and programs do.
type styler struct {
	*rand.Rand
	anchors bool
	defined map[string][]string // anchors by what they hold
	count   int
}

func (s *styler) pick(choices ...string) string { return choices[s.IntN(len(choices))] }

func (s *styler) comment() string {
	return s.pick("", "", "", " # note", "   # 注释, [with] {marks}: 'all' *over")
}

// share sometimes gives a value an anchor, or takes an earlier one in its place.
func (s *styler) share(kind string, value func() string) string {
	switch known := s.defined[kind]; {
	case !s.anchors || s.IntN(3) > 0:
		return value()
	case len(known) > 0 && s.IntN(3) > 0:
		return "*" + s.pick(known...) + " "
	}
	text := value()
	s.count++
	name := fmt.Sprint("a", s.count)
	s.defined[kind] = append(s.defined[kind], name)
	return "&" + name + " " + text
}

func (s *styler) number() string {
	return s.share("number", func() string {
		return fmt.Sprintf(s.pick("%d", "%d", "%d.50", "+%d", "0%d", `"%d"`, "'%d.25'", "%de-1", "!!float %d"), 1+s.IntN(9))
	})
}

// point writes a point for a key in braces, or with indent for one on its own line.
func (s *styler) point(indent string) string {
	forms := []string{"[%s, %s]", "[%s, %s]", "[ %s ,%s, ]", "{x: %s, z: %s}", "{X: %s, y: 0.5, Z: %s}"}
	if indent != "" {
		forms = append(forms, "\n"+indent+"- %s\n"+indent+"- %s", "\n"+indent+"  x: %s # x\n"+indent+"  z: %s")
	}
	return s.share("point", func() string { return fmt.Sprintf(s.pick(forms...), s.number(), s.number()) })
}

func (s *styler) name(indent string) string {
	forms := []string{"wall", "north wall", "防御塔 😀", `"a \"b\" # \\"`, "'it''s }'", `""`, "'a\u2028 " + indent + " b'"}
	if indent != "" {
		forms = append(forms, "a, [b]", "two\n"+indent+"  lines", ">-\n"+indent+"  folded\n"+indent+"  # text")
	}
	return s.share("name", func() string { return s.pick(forms...) })
}

// collider writes an entry in braces, or with indent on lines of its own.
func (s *styler) collider(indent string) string {
	var pairs []func() string // written after the shuffle, so that anchors come before their aliases
	add := func(key string, value func() string) {
		key = s.pick(key, key, key, strings.ToUpper(key), "'"+key+"'")
		pairs = append(pairs, func() string { return key + ": " + value() })
	}
	constant := func(text string) func() string { return func() string { return text } }
	point := func() string { return s.point(indent) }
	shape := s.pick("box", "box", "cylinder")
	add("center", point)
	if s.IntN(2) == 0 {
		add("name", func() string { return s.name(indent) })
	}
	switch bases := s.defined[shape]; {
	case len(bases) > 0 && s.IntN(2) == 0:
		pairs = append(pairs, constant("<<: "+fmt.Sprintf(s.pick("*%s ", "[*%s ]"), s.pick(bases...))))
	case shape == "cylinder":
		add("type", constant(s.pick("cylinder", "Cylinder")))
		add("radius", s.number)
	default:
		add("type", constant(s.pick("box", `"BOX"`)))
		add("size", point)
		if turned := s.IntN(5); turned < 2 {
			add("yaw", []func() string{s.number, constant("0")}[turned])
		} else if turned == 2 {
			add("right", constant("[1, 0]"))
			add("forward", constant(s.pick("[0, 1]", "[0, -1]")))
		}
	}
	s.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	return s.share(shape, func() string {
		var texts []string
		for _, pair := range pairs {
			texts = append(texts, pair())
		}
		if indent == "" {
			return "{" + strings.Join(texts, s.pick(", ", ", ", " , ", ","+s.comment()+"\n      ")) + s.pick("}", " }", ",}")
		}
		return "\n" + indent + strings.Join(texts, s.pick("\n", "\n", "\n\n", "\n# between\n")+indent)
	})
}

// level returns a file's text, and the lines of each of its colliders.
func (s *styler) level() (text string, entries []string) {
	s.anchors, s.defined = s.IntN(2) == 0, map[string][]string{}
	text = s.pick("", "# A level.\n\n", "---\n", "%YAML 1.1\n---\nversion: 1\n") + s.pick("", "name: old # name\n", "Name: 'old'\n")
	switch s.IntN(3) {
	case 0:
		text += "player: {position: " + s.point("") + ", radius: " + s.number() + "}\n"
	case 1:
		text += "player:\n    speed: " + s.number() + s.comment() + "\n"
	}
	count, flow, indent := s.IntN(6), s.IntN(5) == 0, s.pick("", "  ", "    ")
	if flow || count == 0 {
		text += "colliders: [" + s.comment() + "\n"
	} else {
		text += "colliders:" + s.comment() + "\n"
	}
	for i := range count {
		var entry string
		switch {
		case flow && i == count-1:
			entry = "  " + s.collider("") + s.pick(",", "") + s.comment()
		case flow:
			entry = "  " + s.collider("") + "," + s.comment()
		case s.IntN(2) == 0:
			entry = indent + "- " + s.collider("") + s.comment()
		default:
			entry = s.collider(indent + "  ")
			if s.IntN(4) > 0 {
				entry = strings.TrimLeft(entry, "\n ")
			}
			entry = indent + "- " + entry
		}
		entries = append(entries, entry+"\n")
		text += s.pick("", "", "\n", "# stays\n") + entry + "\n"
	}
	if flow || count == 0 {
		text += " ]\n"
	}
	if flow && count > 0 { // the last entry may gain or lose a comma, and any may become the last
		for i, entry := range entries {
			entries[i] = entry[:max(strings.LastIndex(strings.TrimSuffix(entry, "[with] {marks}: 'all' *over\n"), "}"), 0)]
		}
	}
	return text + s.pick("", "\n# The end.\n", "dt: 0.05\n", "solver: swept\n...\n"), entries
}
