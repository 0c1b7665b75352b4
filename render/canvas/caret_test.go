package canvas

import (
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// grid has cells of 12 by 24 pixels. Text between reversed and restored runs right to left, as Hebrew would.
var grid = TextStyle{Font: Mono(), Size: 20}

const reversed, restored = "\u202e", "\u202c"

func sameRect(a, b Rect) bool {
	return mgl32.Vec4{a.X - b.X, a.Y - b.Y, a.Width - b.Width, a.Height - b.Height}.Len() < 0.05
}

func wrapped(style TextStyle, width float32, align Align) TextStyle {
	style.Width = width
	style.Align = align
	return style
}

func TestCaret(t *testing.T) {
	for _, c := range []struct {
		style        TextStyle
		text         string
		offset       int
		column, line float32
	}{
		{grid, "", 0, 0, 0},
		{grid, "abc", -1, 0, 0},
		{grid, "abc", 2, 2, 0},
		{grid, "abc", 99, 3, 0},
		{grid, "ae\u0301c", 2, 1, 0},
		{grid, "ae\u0301c", 4, 2, 0},
		{grid, "a\tb", 2, 4, 0},
		{grid, "ab\r\nc", 2, 2, 0},
		{grid, "ab\r\nc", 4, 0, 1},
		{grid, "ab\n", 3, 0, 1},
		{wrapped(grid, 40, Left), "abc  de", 4, 3, 0},
		{wrapped(grid, 40, Left), "abc  de", 5, 0, 1},
		{wrapped(grid, 0, Center), "abcd\nef", 5, -1, 1},
		{wrapped(grid, 0, Right), "abcd", 1, -3, 0},
		{grid, "a" + reversed + "bcd" + restored + "e", 5, 3, 0},
		{grid, "\u200fab", 0, 2, 0},
	} {
		if got, want := c.style.Caret(c.text, c.offset), (Rect{X: 12 * c.column, Y: 24 * c.line, Height: 24}); !sameRect(got, want) {
			t.Errorf("the caret at %d of %+q is %v, want %v", c.offset, c.text, got, want)
		}
	}
}

func TestACaretStandsInsideALigature(t *testing.T) {
	style := TextStyle{Font: installed(t, "DejaVuSans.ttf"), Size: 2048}
	// hb-shape makes "ffi" one glyph 1,980 wide, and lam with alef one of 1,168.
	wantNear(t, "the caret in ffi", style.Caret("ffi", 1).X, 660, 0.5)
	wantNear(t, "the caret before lam", style.Caret("لا", 0).X, 1168, 0.5)
	wantNear(t, "the caret after lam", style.Caret("لا", 2).X, 584, 0.5)
}

func TestOffsetAt(t *testing.T) {
	const text = "abc de\n\nfg"
	for point, want := range map[mgl32.Vec2]int{
		{-99, -99}: 0, {5, 5}: 0, {7, 5}: 1, {99, 5}: 3, {0, 25}: 4, {99, 47}: 6, {99, 60}: 7, {13, 999}: 9, {infinity, infinity}: 10, {nan, nan}: 0,
	} {
		if got := wrapped(grid, 40, Left).OffsetAt(text, point); got != want {
			t.Errorf("%v is at offset %d, want %d", point, got, want)
		}
	}
}

func TestSelection(t *testing.T) {
	mixed := "ab" + reversed + "cde" + restored + "f" // seen as abedcf
	for _, c := range []struct {
		text     string
		from, to int
		want     []Rect
	}{
		{"abc", 1, 1, nil},
		{"abc", 3, 1, []Rect{{12, 0, 24, 24}}},
		{"ab\ncd\nef", 1, 4, []Rect{{12, 0, 12, 24}, {0, 24, 12, 24}}},
		{mixed, 1, 6, []Rect{{12, 0, 12, 24}, {48, 0, 12, 24}}},
		{mixed, -5, 99, []Rect{{0, 0, 72, 24}}},
	} {
		earlier := Rect{0, 0, 12, 24} // which nothing may join
		if got := grid.AppendSelection([]Rect{earlier}, c.text, c.from, c.to); got[0] != earlier || !slices.EqualFunc(got[1:], c.want, sameRect) {
			t.Errorf("%d to %d of %+q is %v, want %v", c.from, c.to, c.text, got[1:], c.want)
		}
	}
}

func TestEveryCaretCanBeClicked(t *testing.T) {
	font := installed(t, "DejaVuSans.ttf")
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("afiאבلا12 (.)\n\t"))).Draw(t, "text")
		style := TextStyle{Font: font, Align: Align(rapid.IntRange(0, 2).Draw(t, "align"))}
		for offset := 0; ; offset = NextGrapheme(text, offset) {
			caret := style.Caret(text, offset)
			if got := style.OffsetAt(text, mgl32.Vec2{caret.X, caret.Y + caret.Height/2}); got != offset {
				t.Fatalf("the caret of offset %d is at %v, where the offset is %d", offset, caret, got)
			}
			if offset == len(text) {
				return
			}
		}
	})
}

func TestGraphemes(t *testing.T) {
	graphemes := []string{"a", "e\u0301\u0323", "\r\n", "👨\u200d👩\u200d👧", "🇯🇵", "🇧🇷", "👍🏽", "\xff", "कि", "\u1112\u1161\u11ab", "שָׁ"}
	var text string
	for _, g := range graphemes {
		text += g
	}
	start := 0
	for _, g := range graphemes {
		end := start + len(g)
		for offset := start; offset < end; offset++ {
			if next, previous := NextGrapheme(text, offset), PreviousGrapheme(text, offset+1); previous != start || next != end {
				t.Errorf("byte %d is between %d and %d, want %d and %d", offset, previous, next, start, end)
			}
		}
		start = end
	}
	WantEqual(t, []int{NextGrapheme("", 0), NextGrapheme("ab", 9), NextGrapheme("ab", -9), PreviousGrapheme("ab", 0), PreviousGrapheme("ab", 9)}, []int{0, 2, 1, 0, 1})
}

func TestUnchangedTextAndNewNumbersAllocateNothing(t *testing.T) {
	e := newHarness(t, Open(t))
	variable := TextStyle{Font: installed(t, "Inter.var.ttf"), Weight: 500, Width: 90}
	target, rects := e.target(1, 1, gpu.RGBA32F), make([]Rect, 0, 16)
	use := func(text string, style TextStyle) {
		e.Text(text, mgl32.Vec2{}, style)
		style.Caret(text, style.OffsetAt(text, style.Measure(text)))
		style.AppendSelection(rects, text, NextGrapheme(text, 0), PreviousGrapheme(text, len(text)))
	}
	score := 1_000_000
	frame := func() {
		score += 1237
		for _, label := range []string{"Score: ", "النقاط "} {
			var buffer [32]byte
			use(string(strconv.AppendInt(append(buffer[:0], label...), int64(score), 10)), TextStyle{})
		}
		use("office 12:34, שלום 😀\nand a line that is long enough to wrap", variable)
		e.Render(e.list, target)
		Check(t, e.list.Run())
	}
	for range 50 { // until each digit has been in each place
		frame()
	}
	if n := testing.AllocsPerRun(50, frame); n > 0 && !RaceDetector() {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestGoroutinesShareFonts(t *testing.T) {
	var all sync.WaitGroup
	for i := range 4 {
		all.Go(func() {
			for n := range 200 {
				text := strconv.FormatInt(int64(1000*i+n), 36)
				if got := grid.Measure(text)[0]; mgl32.Abs(got-12*float32(len(text))) > 0.05 {
					t.Errorf("%q is %v wide", text, got)
				}
			}
		})
	}
	all.Wait()
}
