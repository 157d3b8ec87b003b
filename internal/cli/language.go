package cli

import "github.com/contactlens/contactlens/internal/base/text"

// systemLanguage follows the language in which the system shows its own menus. That is often not the one
// of its regional format: many Chinese programmers run an English Windows with Chinese dates.
func systemLanguage() (lang text.Lang) {
	if names, _ := displayLanguages(); len(names) > 0 {
		_ = lang.UnmarshalText([]byte(names[0])) // any other language gets English
	}
	return lang
}
