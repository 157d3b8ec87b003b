package window_test

import (
	"bytes"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// opensWindow stands for the exit status of a command that has none until its window is closed.
const opensWindow = -1

// wineCommands has at least one line for each command of the program. They run in this order, in one
// folder for each system, so a line may read what an earlier one wrote. A | separates the arguments.
var wineCommands = []struct {
	status int
	line   string
}{
	{0, "run|地图 一/墙 壁.yaml|--input|@走 法.keys|--record|回放 甲.jsonl"},
	{0, "run|地图 一/墙 壁.yaml|--input|W*30 WD*12 0.6,-0.8*9|--solver|swept|--spawn|-0.5,0|--record|回放 乙.jsonl"},
	{0, "verify|回放 甲.jsonl"},
	{0, "verify|游戏 日志.jsonl|--level|地图*/墙*.yaml"},
	{1, "diff|回放 ?.jsonl"},
	{0, "shot|回放 甲.jsonl|--tick|19|--lang|zh|-o|截 图.png"},
	{0, "shot|回放 乙.jsonl|--view-only|--size|320x240|-o|动 画.gif"},
	{0, "verify|match|--json"},
	{1, "diff|对局 甲.jsonl|对局 乙.jsonl"},
	{1, "diff|对局 甲.jsonl|对局 乙.jsonl|--follow|--json"},
	{0, "shot|对局 甲.jsonl|--against|对局 乙.jsonl|--unit|英 雄|-o|对 局.png"},
	{0, "import|场景 一.unity|-o|导 入.yaml"},
	{0, "apply|地图 一/墙 壁.yaml|场景 一.unity|--force"},
	{0, "import|场景 一.unity|-o|导 入.yaml|--force"},
	{1, "check|地图 一/*.yaml|--allow|escape|--budget|200000|--out|问题 列表|--report|报 告.html|--lang|zh"},
	{2, "routes|地图 一/墙 壁.yaml"},
	{0, "mend|地图 一/穿 墙.yaml|-o|修 好.yaml"},
	{2, "check|没有/*.yaml"},
	{opensWindow, "open|回放 甲.jsonl"},
}

func (d wineDesk) writeInputs() {
	d.must(os.Mkdir(d.path("地图 一"), 0o777))
	for name, x := range map[string]string{"对局 甲.jsonl": "0", "对局 乙.jsonl": "900"} {
		d.write(name, `{"contactlens":2,"level":{}}`+"\r\n"+`{"tick":1,"unit":"英 雄","spawn":[`+x+`,0,0]}`+"\r\n")
	}
	for name, from := range map[string]string{
		"地图 一/墙 壁.yaml": "walks/wall.yaml", "地图 一/穿 墙.yaml": "check/breach.yaml",
		"走 法.keys": "walks/wall.keys", "游戏 日志.jsonl": "walks/wall.jsonl", "场景 一.unity": "scenes/room.unity",
	} {
		d.write(name, string(testkit.Read(d.t, testkit.Testdata(from))))
	}
}

func TestWineGivesWhatLinuxGives(t *testing.T) {
	linux, windows := newWineDesk(t), newWineDesk(t)
	linux.writeInputs()
	windows.writeInputs()
	var covered []string
	for _, c := range wineCommands {
		args := strings.Split(c.line, "|")
		covered = append(covered, args[0])
		if c.status == opensWindow {
			t.Run(args[0], func(t *testing.T) {
				d := newWineDesk(t)
				d.dir = windows.dir
				d.openOnWindows(args...)
			})
			continue
		}
		want, got := linux.onLinux(args...), windows.onWindows(args...)
		if want.status != c.status || windows.comparable(got) != linux.comparable(want) {
			t.Errorf("%q, which should exit %d\non Linux: %v\nunder Wine: %v", args, c.status, want, got)
		}
	}
	compareFolders(t, os.DirFS(linux.dir), os.DirFS(windows.dir))

	_, list, _ := strings.Cut(linux.run("--help"), "Commands:\n")
	commands := regexp.MustCompile(`(?m)^  (\w+)`).FindAllStringSubmatch(list, -1)
	for _, command := range commands {
		if !slices.Contains(covered, command[1]) {
			t.Errorf("wineCommands has no line for %s", command[1])
		}
	}
	if len(commands) < 9 {
		t.Errorf("found %d commands in the help", len(commands))
	}
}

// comparable returns a result without what must differ: the working folder and the separator.
func (d wineDesk) comparable(r result) string {
	return strings.NewReplacer(d.windowsPath(""), ".", d.dir, ".", `\`, "/").Replace(r.String())
}

func compareFolders(t *testing.T, linux, windows fs.FS) {
	list := func(folder fs.FS) (names []string) {
		_ = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				names = append(names, name)
			}
			return err
		})
		return names
	}
	names := list(linux)
	if !slices.Equal(names, list(windows)) {
		t.Fatalf("Linux has the files %q, and Wine %q", names, list(windows))
	}
	for _, name := range names {
		want, _ := fs.ReadFile(linux, name)
		if got, err := fs.ReadFile(windows, name); err != nil || !bytes.Equal(got, want) {
			at := 0
			for at < min(len(got), len(want)) && got[at] == want[at] {
				at++
			}
			t.Errorf("%s differs at byte %d: %v\non Linux: %.200q\nunder Wine: %.200q", name, at, err, want[max(at-80, 0):], got[max(at-80, 0):])
		}
	}
	t.Logf("compared %q", names)
}

// The command that check prints is typed into Wine's cmd, and must reach the same file.
func TestWinePrintedCommandsPasteIntoCmd(t *testing.T) {
	d := newWineDesk(t)
	d.env = append(d.env, "WINEPATH="+d.home)
	for _, name := range []string{"it's (1) & ^2, a;b.yaml", "go! 100%.yaml", "a $x %OS%.yaml"} {
		d.write(name, string(testkit.Read(t, testkit.Testdata("check", "breach.yaml"))))
		_, line, _ := strings.Cut(d.onWindows("check", name, "--spawn", "-0.5,0").stdout, "To mend it: ")
		shell := d.command("wine", "cmd")
		// import takes the same arguments, and names the file in an error at once.
		shell.Stdin = strings.NewReader(strings.Replace(line, " mend ", " import ", 1) + "exit\n")
		want := d.onWindows("import", name, "--spawn", "-0.5,0", "-o", "mended.yaml").stderr
		if got := capture(shell); !strings.Contains(want, name) || !strings.Contains(got.stderr, want) {
			t.Errorf("%s gives %v\nwant %s", line, got, want)
		}
	}
}

func TestWineSharesFilesWithOtherPrograms(t *testing.T) {
	d := newWineDesk(t)
	r := capture(d.command("wine", d.home+"/disk.exe", "-test.v", "-test.run", "^TestWindows"))
	if r.status != 0 || !strings.Contains(r.stdout, "--- PASS") {
		t.Error(r)
	}
}
