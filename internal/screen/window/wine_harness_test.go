package window_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// The tests named TestWine… run the Windows build under Wine. They need wine, wine64 and binutils beside
// the tools of the other real-window tests, and are skipped unless asked for: .ci/run wine

// wineHome holds Wine's prefix and the programs that are built for it.
var wineHome = sync.OnceValues(func() (string, error) {
	home, err := os.MkdirTemp("", "contactlens-wine")
	if err != nil {
		return "", err
	}
	command := func(args ...string) *exec.Cmd {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Env = append(os.Environ(), append(wineVariables(home), "GOOS=windows", "GOARCH=amd64")...)
		return cmd
	}
	cleanups = append(cleanups, func() {
		_ = command("wineserver", "-k").Run() // the server of this prefix alone
		_ = command("wineserver", "-w").Run()
		os.RemoveAll(home)
	})
	// Go's runtime needs a library that Wine 8 lacks. Its one function has an older twin.
	const forwarder = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
	definition := filepath.Join(home, "prng.def")
	if err := os.WriteFile(definition, []byte(forwarder), 0o666); err != nil {
		return "", err
	}
	for _, args := range [][]string{
		{"go", "build", "-o", home + "/contactlens.exe", "../../.."},
		{"go", "test", "-c", "-o", home + "/disk.exe", "../../core/store/disk"},
		{"wineboot", "--init"},
		{"ld", "-m", "i386pep", "--shared", "-e", "0", "-o", home + "/prefix/drive_c/windows/system32/bcryptprimitives.dll", definition},
	} {
		if r := capture(command(args...)); r.status != 0 {
			return "", fmt.Errorf("%s: %v", args[0], r)
		}
	}
	return home, nil
})

func wineVariables(home string) []string {
	return []string{"WINEPREFIX=" + home + "/prefix", "WINEDLLOVERRIDES=mscoree=;mshtml=", "WINEDEBUG=-all", "LC_ALL=C.UTF-8"}
}

// result is what a command did.
type result struct {
	status         int
	stdout, stderr string
}

func (r result) String() string { return fmt.Sprintf("status %d\n%s%s", r.status, r.stdout, r.stderr) }

// capture runs a command with its output in files. Wine's services would inherit a pipe and keep it open.
func capture(cmd *exec.Cmd) result {
	var files [2]*os.File
	for i := range files {
		file, err := os.CreateTemp("", "contactlens-output")
		if err != nil {
			return result{-1, "", err.Error()}
		}
		defer os.Remove(file.Name())
		defer file.Close()
		files[i] = file
	}
	cmd.Stdout, cmd.Stderr = files[0], files[1]
	if err := cmd.Run(); cmd.ProcessState == nil {
		return result{-1, "", err.Error()}
	}
	stdout, _ := os.ReadFile(files[0].Name())
	stderr, _ := os.ReadFile(files[1].Name())
	return result{cmd.ProcessState.ExitCode(), string(stdout), wineNoise.ReplaceAllString(string(stderr), "")}
}

// wineNoise is what Wine itself sometimes prints when a program ends while one of its threads is in a call.
var wineNoise = regexp.MustCompile(`wine client error:.*\n?`)

// wineDesk is a desktop whose folder has a Chinese name with a space.
type wineDesk struct {
	*desktop
	home string
}

func newWineDesk(t *testing.T) wineDesk {
	t.Helper()
	if os.Getenv("CONTACTLENS_WINE") != "1" {
		t.Skip("set CONTACTLENS_WINE=1 to run the Windows build")
	}
	d := newDesktop(t)
	home, err := wineHome()
	d.must(err)
	d.env, d.dir = append(d.env, wineVariables(home)...), d.path("我的 项目")
	d.must(os.Mkdir(d.dir, 0o777))
	settings, _ := filepath.Glob(home + "/prefix/drive_c/users/*/AppData/Roaming/contactlens")
	for _, folder := range settings { // of an earlier test, with its drafts
		d.must(os.RemoveAll(folder))
	}
	return wineDesk{d, home}
}

func (d wineDesk) exe() string { return d.home + "/contactlens.exe" }

// onWindows runs a command of the Windows build that opens no window.
func (d wineDesk) onWindows(args ...string) result {
	return capture(d.command("wine", append([]string{d.exe()}, args...)...))
}

// onLinux runs a command of this system's build that opens no window.
func (d wineDesk) onLinux(args ...string) result {
	path, err := program()
	d.must(err)
	return capture(d.command(path, args...))
}

// openOnWindows is [desktop.open] for the Windows build.
func (d wineDesk) openOnWindows(args ...string) {
	d.t.Helper()
	d.start("wine", append([]string{d.exe()}, args...)...)
}

// windowsPath returns the name that Wine gives a file in the working folder.
func (d wineDesk) windowsPath(name string) string {
	return "Z:" + strings.ReplaceAll(d.path(name), "/", `\`)
}
