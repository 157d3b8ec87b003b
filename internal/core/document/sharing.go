package document

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contactlens/contactlens/internal/base/leveltext"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/yamledit"
	"github.com/contactlens/contactlens/levels"
)

// checkSharing refuses a step that would change other entries through an anchor. It tries the save,
// which is exact but slow, so it does that only for a step that touches an anchor, and again only
// when the step changes other values than it did the last time.
func (s *source) checkSharing(original *levels.Level, from, next state, step *step) error {
	s.findAnchors()
	if len(s.anchors) == 0 {
		return nil
	}
	var anchor string
	var question strings.Builder
	if step.changesHead() {
		anchor = s.anchors[headIndex]
		question.WriteString(changedValues(headFields(original), headFields(&step.after)))
	}
	for i, p := range slices.Concat(step.set, step.removed) {
		if name, ok := s.anchors[p.entry.original]; ok {
			anchor = name
		}
		fmt.Fprint(&question, ";", p.index)
		if i < len(step.set) && p.entry.original >= 0 {
			question.WriteString(":" + changedValues(fieldsOf(&original.Colliders[p.entry.original]), fieldsOf(&p.collider)))
		}
	}
	if anchor == "" {
		return nil
	}
	if s.asked != question.String() || s.askedAt != from.level {
		s.asked, s.askedAt, s.refusal = question.String(), from.level, nil
		if _, err := s.render(original, next); err != nil && err != errLayout {
			other := mismatch{text.Phrase("other entries")}
			errors.As(err, &other)
			s.refusal = text.Msg("this would also change {1}, through the anchor &{2}: edit them together, or change the file in a text editor", other.part, text.Clip(anchor, 40))
		}
	}
	return s.refusal
}

// headIndex stands for all that is not a collider, among the keys of source.anchors.
const headIndex = -2

func (s *source) findAnchors() {
	if s.anchors != nil {
		return
	}
	s.anchors = map[int32]string{}
	if !bytes.ContainsRune(s.data, '&') || !bytes.ContainsRune(s.data, '*') {
		return
	}
	p, _, list, err := s.open()
	if err != nil {
		return // saving will say why
	}
	used := map[*yaml.Node]bool{}
	for n := range yamledit.Walk(p.Root) {
		used[n.Alias] = true
	}
	note := func(index int32, part *yaml.Node) {
		for n := range yamledit.Walk(part) {
			if used[n] {
				s.anchors[index] = n.Anchor
				return
			}
		}
	}
	for _, part := range p.Root.Content {
		if part != list {
			note(headIndex, part)
			continue
		}
		for i, item := range list.Content {
			note(int32(i), item)
		}
	}
}

// changedValues lists the keys of after, and marks each text or number that differs from before.
func changedValues(before, after []leveltext.Field) string {
	var out strings.Builder
	for _, f := range after {
		old, _ := find(before, f.Key)
		fmt.Fprint(&out, f.Key, f.Text == old.Text)
		for i, number := range f.Numbers {
			fmt.Fprint(&out, len(old.Numbers) == len(f.Numbers) && old.Numbers[i] == number)
		}
	}
	return out.String()
}
