//go:build !windows

package cli

import "github.com/jeandeaual/go-locale"

// displayLanguages does not use locale.GetLocale, which is the regional format on macOS.
func displayLanguages() ([]string, error) { return locale.GetLocales() }
