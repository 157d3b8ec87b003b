// Package text is the program's own words, in English and Chinese. They stand in the table files.
package text

import (
	"fmt"
	"strings"
)

// Lang is a language of the interface.
type Lang uint8

// The languages.
const (
	English Lang = iota
	Chinese
)

// UnmarshalText reads "en" or "zh", alone or at the start of a locale such as zh_CN.UTF-8.
func (l *Lang) UnmarshalText(name []byte) error {
	code := strings.ToLower(string(name))
	if end := strings.IndexAny(code, "-_.@"); end >= 0 {
		code = code[:end]
	}
	switch code {
	case "en":
		*l = English
	case "zh":
		*l = Chinese
	default:
		return fmt.Errorf("unknown language %.40q: use en or zh", name)
	}
	return nil
}

// Phrase is one text in each language. {1} to {9} stand for arguments.
type Phrase [2]string

// Say returns a phrase with its arguments filled in.
func (l Lang) Say(p Phrase, args ...string) string {
	rest := p[l]
	if len(args) == 0 {
		return rest
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(rest, "{")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		out.WriteString(args[after[0]-'1'])
		rest = after[len("1}"):]
	}
}
