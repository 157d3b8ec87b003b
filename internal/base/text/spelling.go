package text

import (
	"iter"
	"strings"
)

// OtherCase returns the name that differs from word in letter case alone, or "". Of several it returns the
// least, so the order in which they come plays no part.
func OtherCase(word string, names iter.Seq[string]) (found string) {
	for name := range names {
		if name != word && strings.EqualFold(name, word) && (found == "" || name < found) {
			found = name
		}
	}
	return found
}

// Nearest returns the known word that was probably meant, or "". Synonyms gives the known word for
// others that mean the same, which are in lower case.
func Nearest(word string, known []string, synonyms map[string]string) string {
	best, least := "", 3
	if len(word) <= 40 { // no longer word is near, and the cost stays bounded
		word = strings.ToLower(word)
		for _, candidate := range known {
			if synonyms[word] == candidate {
				best = candidate
				break
			}
			if d := editDistance(word, candidate); d < least && 2*d <= len(candidate) {
				best, least = candidate, d
			}
		}
	}
	return best
}

// editDistance counts the bytes to insert, delete or replace that turn a into b.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// NoUnit returns the error for a unit that is none of those that are there.
func NoUnit(name string, there iter.Seq[string]) *Message {
	if meant := OtherCase(name, there); meant != "" {
		return Msg("unit {1} is not there, but {2} is: letter case counts", Quote(name), Quote(meant))
	}
	return Msg("unit {1} is not there: it has not spawned, or is gone", Quote(name))
}
