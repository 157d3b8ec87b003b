package ui_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/internal/screen/host"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// form has two text fields, of which the first has the keyboard, and a button.
type form struct {
	*stage
	name, note string
	saved      string // the name when the button was clicked
}

func newForm(t *testing.T, name string) *form {
	f := &form{name: name, note: "note"}
	f.stage = newStage(t, func(u *ui.UI) {
		if u.Button("save", draw.XYWH(10, 90, 60, 26), ui.Button{}) {
			f.saved = f.name
		}
		u.TextField("name", first, &f.name)
		u.TextField("note", second, &f.note)
	})
	f.click("name")
	return f
}

// after returns the place in the first field at which a text ends.
func after(text string) draw.Point {
	return draw.Pt(first.Min.X+7+theme.Plain.Width(text), first.Center().Y)
}

func TestKeysInAField(t *testing.T) {
	for steps, result := range map[string]string{
		"'x":                              "x",
		"'x Escape":                       "north wall 6.5",
		"'\x1b":                           "north wall 6.5",
		"ArrowLeft 'x":                    "xnorth wall 6.5",
		"ArrowRight ArrowLeft 'x":         "north wall 6.x5",
		"Home Backspace Delete":           "orth wall 6.5",
		"End Delete Backspace":            "north wall 6.",
		"Home Ctrl+A 'x":                  "x",
		"Home ArrowRight Shift+End 'x":    "nx",
		"End ArrowLeft Shift+Home Delete": "5",
		"End Shift+ArrowLeft Shift+ArrowLeft Shift+ArrowRight 'x": "north wall 6.x",
		"Home Ctrl+ArrowRight Ctrl+Shift+ArrowRight 'x":           "northx 6.5",
		"End Alt+ArrowLeft Ctrl+ArrowLeft 'x":                     "north xwall 6.5",
		"End Ctrl+Backspace Home Ctrl+Delete":                     " wall ",
		"Ctrl+C End Ctrl+V":                                       "north wall 6.5north wall 6.5",
		"End Ctrl+Shift+ArrowLeft Ctrl+X Home Ctrl+C Ctrl+V":      "6.5north wall ",
		"Ctrl+V":            "north wall 6.5",
		"End Ctrl+Alt+Q '@": "north wall 6.5@",
	} {
		f := newForm(t, "north wall 6.5")
		want(t, steps+" is used", f.keys(steps), true)
		f.keys("Enter")
		want(t, steps, f.name, result)
		want(t, "typing after "+steps, f.Typing(), false)
	}
}

func TestThePointerSelects(t *testing.T) {
	clicks := func(count int, at draw.Point, mods host.Mods) []host.Event {
		return []host.Event{{Kind: host.PointerDown, At: at, Clicks: count, Mods: mods}, move(at), up(at)}
	}
	drag := []host.Event{down(after("no")), move(after("north 北")), up(after("north 北")), move(after(""))}
	for result, events := range map[string][]host.Event{
		"norxth 北墙 6.5": clicks(1, after("nor").Add(draw.Pt(-1, 0)), 0),
		"north x 6.5":   clicks(2, after("north 北"), 0),
		"north 北墙 x":    clicks(2, draw.Pt(200, 20), 0),
		"x":             append(clicks(1, after("n"), 0), clicks(3, after("n"), 0)...),
		"nx 北墙 6.5":     append(clicks(1, after("n"), 0), clicks(1, after("north"), host.Shift)...),
		"nox墙 6.5":      drag,
	} {
		f := newForm(t, "north 北墙 6.5")
		f.send(events...)
		f.keys("'x Enter")
		want(t, "the name", f.name, result)
	}
	f := newForm(t, "north 北墙")
	f.keys("Tab 'kept")
	f.send(drag...)
	f.keys("'x Enter")
	want(t, "a drag in a field without the keyboard", f.name+" "+f.note, "nox墙 kept")
}

func TestLeavingAFieldTakesItsTextAndPassesTheEventOn(t *testing.T) {
	f := newForm(t, "")
	f.keys("'a")
	f.click("save")
	want(t, "what the button saw", f.saved, "a")

	f.click("name")
	f.keys("'b")
	want(t, "a press on the view is used", f.send(down(draw.Pt(300, 200))), false)
	want(t, "the name", f.name, "b")

	f.click("name")
	want(t, "Ctrl+S is used", f.keys("'c Ctrl+S"), false)
	want(t, "the name", f.name, "c")

	f.click("name")
	f.keys("'d Tab 'e Tab")
	want(t, "after Tab", f.name+f.note, "de")
	want(t, "W is used after the last field", f.keys("W"), false)
}

func TestTypingWithAnInputMethod(t *testing.T) {
	f := newForm(t, "[old]")
	f.keys("Home ArrowRight Ctrl+Shift+ArrowRight")
	f.send(host.Event{Kind: host.Compose, Text: "bei qiang", Cursor: 3})
	want(t, "the composition is shown", f.shows("[bei qiang]"), true)
	underlined := slices.ContainsFunc(f.painted(draw.KindRect), func(op draw.Op) bool {
		return op.Rect.H() == 1 && op.Rect.Min.X == after("[").X && op.Rect.Max.X == after("[bei qiang").X
	})
	want(t, "it is underlined", underlined, true)
	caret, _ := f.Caret()
	want(t, "the caret", caret.Min.X, after("[bei").X)
	for _, key := range []string{"Backspace", "Enter", "Escape", "Ctrl+S"} {
		want(t, key+" stays with the input method", f.keys(key) && f.shows("[bei qiang]"), true)
	}
	f.send(typed("北墙"), host.Event{Kind: host.Compose, Text: "x", Cursor: 9}, host.Event{Kind: host.Compose})
	f.keys("Enter")
	want(t, "the name", f.name, "[北墙]")
	_, typing := f.Caret()
	want(t, "there is a caret", typing, false)
}

func TestTheCaretStaysInSightInALongText(t *testing.T) {
	f := newForm(t, strings.Repeat("long ", 30))
	for _, key := range []string{"End", "Home", "End"} {
		f.keys(key)
		caret, _ := f.Caret()
		want(t, "the caret is in the field after "+key, first.Has(caret.Min), true)
	}
	end, _ := f.Caret()
	f.keys("ArrowLeft")
	caret, _ := f.Caret()
	want(t, "the text stays while the caret moves", caret.Min.X, end.Min.X-theme.Plain.Width(" "))
}

type brokenClipboard struct{}

func (brokenClipboard) Read() (string, error) { return "", errors.New("busy") }
func (brokenClipboard) Write(string) error    { return errors.New("busy") }

func TestTheClipboard(t *testing.T) {
	f, clipboard := newForm(t, "name"), &host.LocalClipboard{}
	f.Clipboard = clipboard
	f.send(host.Event{Kind: host.KeyDown, Key: "C", Label: "С", Mods: host.Ctrl}) // a Russian layout
	copied, _ := clipboard.Read()
	want(t, "copied", copied, "name")

	_ = clipboard.Write("a\tb\r\nc\x1b\r\n")
	f.keys("Ctrl+V")
	_ = clipboard.Write(strings.Repeat("x", 5000))
	f.keys("Ctrl+V")
	want(t, "pasting too much", fmt.Sprint(f.rejected), "the text is too long: a field holds at most 4096 characters")

	f.Clipboard = brokenClipboard{}
	f.keys("Ctrl+A Ctrl+X")
	want(t, "cutting", fmt.Sprint(f.rejected), "cannot copy: busy")
	f.keys("Ctrl+V")
	want(t, "pasting", fmt.Sprint(f.rejected), "cannot paste: busy")
	f.keys("Enter")
	want(t, "the name", f.name, "a b c")
}

func TestNumberFields(t *testing.T) {
	var number, half fixmath.Num
	s := newStage(t, func(u *ui.UI) {
		u.NumberField("number", first, &number)
		u.SizeField("size", second, &half)
	})
	s.click("number")
	s.keys("'－６。５ Tab '3 Enter")
	want(t, "the numbers", [2]fixmath.Num{number, half}, [2]fixmath.Num{-6656, 1536})
	for input, message := range map[string]string{"six": `"six" 不是数字`, "1e99": `"1e99" 数值过大`} {
		s.click("number")
		s.keys("'" + input + " Enter")
		want(t, "the refusal", text.Chinese.Error(s.rejected), message)
		want(t, "the number", number, -6656)
	}
}

func TestASearchFieldReportsEachChange(t *testing.T) {
	var query string
	var reports []string
	s := newStage(t, func(u *ui.UI) {
		if u.SearchField("search", first, &query, "Search") {
			reports = append(reports, query)
		}
	})
	want(t, "the placeholder, and no button", s.shows("Search") && !s.has("search.clear"), true)
	s.click("search")
	s.keys("'w 'a ArrowLeft Delete Enter")
	want(t, "the placeholder is shown", s.shows("Search"), false)
	s.click("search.clear")
	s.send(host.Event{Kind: host.Compose, Text: "qiang"}, typed("墙"))
	s.click("search.clear")
	query = "set"
	s.refresh()
	s.keys("End '! Escape")
	want(t, "reports", strings.Join(reports, ","), "w,wa,w,,墙,,set!,")
	want(t, "typing", s.Typing(), false)
}
