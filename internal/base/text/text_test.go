package text_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/contactlens/contactlens/internal/base/text"
)

func TestArgumentsStayText(t *testing.T) {
	if got := text.Chinese.Say(text.Labelled, "{2}", "%s"); got != "{2}：%s" {
		t.Errorf("got %q", got)
	}
}

func TestArguments(t *testing.T) {
	for _, c := range []struct {
		arg              text.Arg
		english, chinese string
	}{
		{text.Quote("a\"\x1b"), `"a\"\x1b"`, `“a\"\x1b”`},
		{text.QuoteUpTo([]byte("防御塔"), 2), `"防御"`, "“防御”"},
		{text.OneOf([]string{"x", "y", "z"}), "x, y or z", "x、y 或 z"},
		{text.Concat(text.Clip("防御塔", 1), nil, text.Int(-3)), "防-3", "防-3"},
		{text.AtColumn("f", 2, 3, text.Msg("the file is empty")), "f:2:3: the file is empty", "f 第 2 行第 3 列：文件是空的"},
		{text.AtLine("f", 2, errors.New("odd")), "f:2: odd", "f 第 2 行：odd"},
	} {
		if english, chinese := c.arg.In(text.English), c.arg.In(text.Chinese); english != c.english || chinese != c.chinese {
			t.Errorf("got %s and %s, want %s and %s", english, chinese, c.english, c.chinese)
		}
	}
}

func TestErrorsOfTheSystem(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gone")
	_, missing := os.Open(path)
	full := &fs.PathError{Op: "write", Path: "a", Err: syscall.ENOSPC}
	denied := &os.LinkError{Op: "rename", Old: "a", New: "b", Err: syscall.EACCES}
	ownWords := fmt.Errorf("both %w and %w", fs.ErrExist, fs.ErrNotExist)
	for err, want := range map[error]string{
		missing:                          path + "：文件或文件夹不存在",
		text.Named("n", full):            "n：a：磁盘空间不足",
		errors.Join(denied, fs.ErrExist): "a → b：没有访问权限\n文件已存在",
		ownWords:                         ownWords.Error(),
	} {
		if got := text.Chinese.Error(err); got != want || text.English.Error(err) != err.Error() {
			t.Errorf("%v: got %s, want %s", err, got, want)
		}
	}
}

func TestCausesAreFound(t *testing.T) {
	cause := &fs.PathError{Op: "open", Path: "a", Err: fs.ErrNotExist}
	for _, err := range []error{text.AtColumn("f", 1, 1, cause), text.AsMessage(text.RewordedCause(cause, text.Phrase("the file is empty")))} {
		if found, _ := errors.AsType[*fs.PathError](err); found != cause || !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%v hides its cause", err)
		}
	}
}

func TestLocales(t *testing.T) {
	for name, want := range map[string]text.Lang{"zh": text.Chinese, "zh_CN.UTF-8": text.Chinese, "ZH-Hant": text.Chinese, "en-GB": text.English} {
		got := 1 - want
		if err := got.UnmarshalText([]byte(name)); err != nil || got != want {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	if new(text.Lang).UnmarshalText([]byte("zhx")) == nil {
		t.Error("zhx was accepted")
	}
}
