package textfile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/base/textfile"
)

func TestEncodings(t *testing.T) {
	const little, big = "a\x00\r\x00\n\x00\x54\x58\x3d\xd8\x00\xde", "\x00a\x00\r\x00\n\x58\x54\xd8\x3d\xde\x00"
	for _, data := range []string{"a\r\n塔😀", "\ufeffa\r\n塔😀", "\xff\xfe" + little, "\xfe\xff" + big} {
		text, err := textfile.Decode([]byte(data))
		if err != nil || text != "a\r\n塔😀" {
			t.Errorf("%q reads as %q, %v", data, text, err)
		}
	}
}

func TestOtherBytesAreRefusedWithTheirPlace(t *testing.T) {
	for data, want := range map[string]string{
		"a\r\nb\r塔 \xb7\xc0": "3:3: this is not UTF-8",
		"\ufeffcaf\xe9":      "1:4: this is not UTF-8",
		strings.Repeat("塔\n", 9000) + "caf\xe9 au lait": "9001:4: this is not UTF-8",
		"\xff\xfe\x00\x00a\x00\x00\x00":                 "1:1: a zero byte",
		"a\x00\xe9\x00":                                 "1:2: a zero byte: the file is damaged, or is UTF-32, or UTF-16 with no byte-order mark",
		"\xff\xfea\x00b":                                "1:2: half of a UTF-16 character",
		"\xff\xfea\x00\x3d\xd8":                         "1:2: half of a UTF-16 character",
		"\xff\xfe\x3d\xd8a\x00":                         "1:1: half of a UTF-16 character",
		"ab\n\x00\x00":                                  "2:1: a zero byte",
	} {
		if _, err := textfile.Decode([]byte(data)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", data, err, want)
		}
	}
}

func TestReadStopsPastTheLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte("0123456789"), 0o666); err != nil {
		t.Fatal(err)
	}
	for limit, want := range map[int64]string{3: "0123", 10: "0123456789"} {
		if got, err := textfile.Read(path, limit); err != nil || string(got) != want {
			t.Errorf("limit %d: %q, %v", limit, got, err)
		}
	}
}
