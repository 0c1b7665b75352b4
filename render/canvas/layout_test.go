package canvas

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"pgregory.net/rapid"

	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/canvas/internal/typeset"
)

func TestMeasureMatchesXImage(t *testing.T) {
	const text = "Größe λж, 12 € "
	var c Canvas
	for f, data := range map[*Font][]byte{nil: goregular.TTF, Bold(): gobold.TTF, Mono(): gomono.TTF} {
		for _, size := range []float32{9, 16, 33.5, 1000} {
			face, got := faceOf(t, data, float64(size)), c.Measure(text, TextStyle{Font: f, Size: size})
			wantNear(t, "the width", got[0], float32(font.MeasureString(face, text))/64, 15.0/128) // it rounds each advance
			wantNear(t, "the height", got[1], float32(face.Metrics().Height.Ceil()), 0)
		}
	}
}

func TestWeights(t *testing.T) {
	// hb-shape gives "AV" 3,616 and 4,184 of Inter's 2,816 units to the em.
	inter := installed(t, "Inter.var.ttf")
	wantNear(t, "the regular width", TextStyle{Font: inter, Size: 36}.Measure("AV")[0], 46.23, 0.01)
	wantNear(t, "the black width", TextStyle{Font: inter, Size: 36, Weight: 900}.Measure("AV")[0], 53.49, 0.01)
	for style, same := range map[TextStyle]*Font{{Weight: 700}: Bold(), {Weight: 500}: Regular(), {Weight: nan}: Regular(), {Font: Mono(), Weight: infinity}: Mono()} {
		wantNear(t, "the width", style.Measure("mi")[0], TextStyle{Font: same}.Measure("mi")[0], 0)
	}
}

func TestMeasureCountsLines(t *testing.T) {
	var c Canvas
	for text, want := range map[string]mgl32.Vec2{"": {0, 24}, "ab\n": {24, 72}, "a\r\n\r\nabc": {36, 120}, "\ta": {60, 24}, "abcd\t": {96, 24}} {
		if got := c.Measure(text, TextStyle{Font: Mono(), Size: 20, LineSpacing: 2}); got.Sub(want).Len() > 0.1 {
			t.Errorf("%q measures %v, want %v", text, got, want)
		}
	}
}

func linesOf(text string, style TextStyle) (lines []string) {
	l, _ := style.layout()
	l.Lines(text, func(line *typeset.Line) bool {
		lines = append(lines, text[line.Start:line.End])
		return true
	})
	return lines
}

func TestWrapping(t *testing.T) {
	InstalledFont(t, "wqy-microhei.ttc")
	for text, want := range map[string][]string{
		"ab cd ef":        {"ab cd ", "ef"},
		"abcde   fg":      {"abcde   ", "fg"},
		"a bcdefghijk":    {"a ", "bcdef", "ghijk"},
		"ab-cde -12345":   {"ab-", "cde ", "-1234", "5"},
		"  ab cd\n\nef":   {"  ab ", "cd", "", "ef"},
		"abcde   \nf":     {"abcde   ", "f"},
		"a 世界世界世":         {"a 世", "界世界", "世"}, // each is an em wide
		"世界世。界":           {"世界", "世。界"},
		"ab c\u00a0de":    {"ab ", "c\u00a0de"},
		"ab\u2028c\u2029": {"ab", "c", ""},
		"abc\u200bdef":    {"abc\u200b", "def"},
		"abc\u00addef":    {"abc\u00adde", "f"},
	} {
		if got := linesOf(text, TextStyle{Font: Mono(), Size: 20, Width: 61}); !slices.Equal(got, want) {
			t.Errorf("%q wraps at five characters as %q, want %q", text, got, want)
		}
	}
}

func TestWrappingLosesNothingAndFits(t *testing.T) {
	var c Canvas
	rapid.Check(t, func(t *rapid.T) {
		text, width := rapid.StringOf(rapid.RuneFrom([]rune("Wi-é世  \t\n"))).Draw(t, "text"), rapid.Float32Range(1, 200).Draw(t, "width")
		lines := linesOf(text, TextStyle{Width: width})
		if got := strings.Join(strings.Fields(strings.Join(lines, "")), ""); got != strings.Join(strings.Fields(text), "") {
			t.Fatalf("the lines are %q", lines)
		}
		for _, line := range lines {
			line = strings.TrimRight(line, " \t")
			if len([]rune(line)) > 1 && c.Measure(line, TextStyle{})[0] > width {
				t.Fatalf("%q is too wide", line)
			}
		}
		if size := c.Measure(text, TextStyle{}); c.Measure(text, TextStyle{Width: size[0]}) != size {
			t.Fatal("the text wraps at its own width")
		}
	})
}
