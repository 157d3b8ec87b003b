package window_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/internal/screen/window"
)

// typist is echo with a field, which F2 enters and leaves. F3 copies its text, and F4 pastes.
type typist struct {
	echo
	typing    bool
	text      string
	clipboard host.Clipboard
}

func runTypist() error {
	return window.Run(&typist{clipboard: window.Clipboard()}, window.Options{Size: draw.Pt(900, 600)})
}

func (t *typist) Handle(e host.Event) {
	t.echo.Handle(e)
	switch {
	case e.Kind == host.Typed && t.typing:
		t.text += e.Text
	case e.Kind != host.KeyDown || e.Repeat:
	case e.Key == "F2":
		t.typing = !t.typing
		fmt.Printf("typing %v %q\n", t.typing, t.text)
	case e.Key == "F3":
		fmt.Println("copied", t.clipboard.Write(t.text))
	case e.Key == "F4":
		text, err := t.clipboard.Read()
		fmt.Printf("pasted %q %v\n", text, err)
	}
}

func (t *typist) Caret() (draw.Rect, bool) {
	return draw.XYWH(300+draw.Font{Size: 13}.Width(t.text), 400, 1, 18), t.typing
}

func TestTextIsTypedOnceAndGoesThroughTheClipboard(t *testing.T) {
	d := newDesktop(t)
	d.openProbe("typist")
	d.untilEvents("resize {900 600} ×1")
	d.press("w", "F4")
	d.untilEvents(`pasted "" <nil>`)
	d.press("F2")
	d.untilEvents(`typing true ""`)
	d.xdotool("type", "--delay", "3", "the north wall 6.5")
	d.settle()
	d.press("F3")
	d.untilEvents("copied <nil>")
	if got := string(d.tool("xclip", "-out", "-selection", "clipboard")); got != "the north wall 6.5" {
		t.Errorf("the clipboard holds %q", got)
	}
	d.write("copied", "北墙")
	d.background(d.command("xclip", "-quiet", "-selection", "clipboard", "copied"))
	d.until("another program has copied", func() bool {
		out, _ := d.command("xclip", "-out", "-selection", "clipboard").Output()
		return string(out) == "北墙"
	})
	d.press("F4")
	d.untilEvents(`pasted "北墙" <nil>`)
}

// background runs a command until the test ends.
func (d *desktop) background(cmd *exec.Cmd) {
	d.t.Helper()
	d.must(cmd.Start())
	d.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
}

// startPinyin runs Fcitx for the windows that are opened later. It is on from the start.
func (d *desktop) startPinyin() {
	d.t.Helper()
	config := d.t.TempDir()
	d.must(os.Mkdir(filepath.Join(config, "fcitx"), 0o777))
	for name, content := range map[string]string{
		"profile": "[Profile]\nIMName=pinyin\nEnabledIMList=fcitx-keyboard-us:True,pinyin:True\n",
		"config":  "[Program]\nDefaultInputMethodState=Active\n",
	} {
		d.must(os.WriteFile(filepath.Join(config, "fcitx", name), []byte(content), 0o666))
	}
	d.must(os.Mkdir(filepath.Join(config, "fcitx", "conf"), 0o777))
	d.must(os.WriteFile(filepath.Join(config, "fcitx", "conf", "fcitx-xim.config"), []byte("[Xim]\nUseOnTheSpotStyle=True\n"), 0o666))
	d.env = append(d.env, "XMODIFIERS=@im=fcitx", "LC_ALL=C.UTF-8")
	fcitx := d.command("fcitx", "-D", "--disable", "fcitx-dbus,fcitx-ipc,fcitx-ipcportal")
	fcitx.Env = append(fcitx.Env, "XDG_CONFIG_HOME="+config)
	d.t.Cleanup(func() { d.tool("xprop", "-root", "-remove", "XIM_SERVERS") })
	d.background(fcitx)
	d.until("Fcitx serves the display", func() bool {
		out, _ := exec.Command("xprop", "-root", "XIM_SERVERS").Output()
		return strings.Contains(string(out), "fcitx")
	})
}

func (d *desktop) showsCandidates() bool {
	return d.command("xdotool", "search", "--onlyvisible", "--name", "Fcitx Input Window").Run() == nil
}

func TestPinyinIsComposedInAFieldAndWalksOutsideIt(t *testing.T) {
	d := newDesktop(t)
	d.startPinyin()
	d.openProbe("typist")
	d.press("w")
	d.untilEvents(`down W "W"`, "up W")
	d.settle()
	d.press("F2")
	d.untilEvents(`typing true ""`)
	d.settle()
	d.press("n", "i", "h", "a", "x", "BackSpace", "o")
	d.settle()
	d.untilPrints("compose ")
	d.until("candidates are shown", d.showsCandidates)
	d.press("space")
	d.untilEvents(`typed "你好"`)
	d.xdotool("type", "--delay", "10", "zhongguo nihao zhongguo ")
	d.settle()
	d.press("F2")
	d.untilEvents(`typing false "你好中国你好中国"`)
	d.press("d")
	d.untilEvents(`down D "D"`, "up D")
	d.settle()
	d.until("no candidates are shown", func() bool { return !d.showsCandidates() })
	for _, key := range []string{"N", "Backspace", "Space"} {
		if strings.Contains(d.output(), "down "+key) {
			t.Errorf("%s reached the app:\n%s", key, d.output())
		}
	}
}
