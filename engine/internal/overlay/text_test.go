package overlay

import (
	"image"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestMetricsAreTheFonts(t *testing.T) {
	const em fixed.Int26_6 = 2048
	f, _ := mono()
	metrics := Must(f.Metrics(nil, em, font.HintingNone))(t)
	advance := Must(f.GlyphAdvance(nil, Must(f.GlyphIndex(nil, 'm'))(t), em, font.HintingNone))(t)
	WantEqual(t, []fixed.Int26_6{monoAdvance * 2048, monoAscent * 2048, monoLineHeight * 2048}, []fixed.Int26_6{advance, metrics.Ascent, metrics.Height})
	if block := (monoFace{}).Rasterize('█', 20, 0).(*image.Alpha); block.AlphaAt(6, -10).A != 255 {
		t.Errorf("a full block covers %v, with %v in the middle", block.Rect, block.AlphaAt(6, -10))
	}
}

func TestWhatTheFontLacksIsSpelledOut(t *testing.T) {
	var spelled []rune
	for _, r := range "Größe λж\t世😀\x1b\xff" {
		spelled = appendSpelling(spelled, r)
	}
	if want := `Größe λж    \u4e16\U0001f600\x1b�`; string(spelled) != want {
		t.Errorf("it is %s, want %s", string(spelled), want)
	}
}

func TestWrapping(t *testing.T) {
	WantEqual(t, appendWrapped(nil, "ab cde fghijklmn\r\n\né世界", 8), []string{"ab cde", "fghijklm", "n", "", "é世", "界"})
	WantEqual(t, appendWrapped(nil, "ab", -1), []string{"a", "b"})
}
