package typeset

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"
	"golang.org/x/image/font/gofont/goregular"
	"pgregory.net/rapid"

	. "github.com/scoria/scoria/internal/test/gputest"
)

// placementsOfHarfBuzz turns what hb-shape prints, index@offset+advance for each glyph, into the form of placements.
func placementsOfHarfBuzz(t *testing.T, output string) string {
	var out strings.Builder
	pen := 0
	for glyph := range strings.SplitSeq(output, "|") {
		if !strings.Contains(glyph, "@") {
			glyph = strings.Replace(glyph, "+", "@0,0+", 1)
		}
		var index, x, y, advance int
		Must(fmt.Sscanf(glyph, "%d@%d,%d+%d", &index, &x, &y, &advance))(t)
		fmt.Fprintf(&out, "%d@%d,%d ", index, pen+x, y)
		pen += advance
	}
	return fmt.Sprint(out.String(), pen)
}

// The answers are from hb-shape 6.0 --no-glyph-names --no-clusters, on Debian 12's fonts.
func TestShapingMatchesHarfBuzz(t *testing.T) {
	for _, c := range []struct {
		font       string
		weight     float32
		text, want string
	}{
		{dejaVu, 0, "مرحبا بالعالم", "5340+1363|5337+624|5256+624|5318+988|5337+624|5256+624|5259+570|3+651|5256+624|5260+618|5277+1266|5288+1130|5341+1097"},
		{dejaVu, 0, "السَّلَامُ", "1400@138,-250+0|1390+1268|1399@355,450+0|5366+1222|6020@138,-300+0|5294+1827|5337+624|1365+569"},
		{dejaVu, 0, "שָׁלוֹם", "1332+1359|1306+0|1324+558|1331+1164|1305+0|1314+0|1344+1451"},
		{dejaVu, 0, "office AV 1947", "82+1253|5044+1980|70+1126|72+1260|3+651|36+1270|57+1401|3+651|20+1303|28+1303|23+1303|26+1303"},
		{lohit, 0, "क्षत्रिय हिन्दी", "520+657|368+266|593+539|352+596|3+316|368+266|362+527|541+394|343+541|369+266"},
		{loma, 0, "น้ำที่นี่", "229+1400|277@-137,0+0|273@-113,0+0|254+1150|227+1350|257+0|272+0|229+1400|257@-97,0+0|272@-97,0+0"},
		{microHei, 0, "世界", "1989+2048|12027+2048"},
		{emoji, 0, "👩\u200d🚀👍🏽🇯🇵1\ufe0f\u20e3", "2362+2550|2051+2550|1639+2550|1471+2550"},
		{inter, 100, "AV 17:47", "2+1544|453+1736|1682+792|1296+1148|1304+1445|1409+712|1300+1676|1304+1541"},
		{inter, 0, "AV 17:47", "2+1712|453+1904|1682+792|1296+1308|1304+1512|1409+776|1300+1808|1304+1608"},
		{inter, 590, "AV 17:47", "2+1800|453+2032|1682+704|1296+1352|1304+1555|1409+816|1300+1872|1304+1651"},
		{inter, 5000, "AV 17:47", "2+1944|453+2240|1682+560|1296+1424|1304+1624|1409+880|1300+1976|1304+1720"},
	} {
		if got, want := placements(inUnits(installed(t, c.font), c.weight), c.text), placementsOfHarfBuzz(t, c.want); got != want {
			t.Errorf("%s at weight %v has %q as\n%s, want\n%s", c.font, c.weight, c.text, got, want)
		}
	}
}

func TestAVariableFontIsRegularWhateverItsDefault(t *testing.T) {
	thin := Must(Parse(edited(t, InstalledFont(t, inter), func(tables map[string][]byte) {
		const defaultOfFirstAxis = 24
		copy(tables["fvar"][defaultOfFirstAxis:], words(100, 0))
	})))(t)
	// Now 100 is what 400 was, and 400 is what 587.5 was.
	for weight, want := range map[float32]string{100: "2+1712|453+1904", 0: "2+1799|453+2030"} {
		if got, want := placements(inUnits(thin, weight), "AV"), placementsOfHarfBuzz(t, want); got != want {
			t.Errorf("weight %v gives %s, want %s", weight, got, want)
		}
	}
}

func TestALargeLookupLosesNoSubtable(t *testing.T) {
	const replacement = 700
	a := int(glyphsOf(inUnits(Must(Parse(goregular.TTF))(t), 0), "a")[0].Index)
	// Each subtable adds a number to the glyphs of one range. The first has a hundred glyphs, and the second has the a.
	singleSubstitution := func(first, last, delta int) []byte { return words(1, 6, delta, 2, 1, first, last, 0) }
	font := Must(Parse(edited(t, goregular.TTF, func(tables map[string][]byte) {
		tables["GSUB"] = slices.Concat(
			words(1, 0, 10, 30, 44),
			words(1), []byte("latn"), words(8, 4, 0, 0, 0xffff, 1, 0),
			words(1), []byte("liga"), words(8, 0, 1, 0),
			words(1, 4, 1, 0, 2, 10, 26), singleSubstitution(400, 499, 1), singleSubstitution(a, a, replacement-a))
	})))(t)
	if got := glyphsOf(inUnits(font, 0), "a")[0].Index; got != replacement {
		t.Errorf("the glyph is %d, want %d", got, replacement)
	}
}

// The answers are from fribidi 1.0.8 --vtol, less the controls, which have no place of their own.
func TestOrderMatchesFriBidi(t *testing.T) {
	for text, want := range map[string][]int{
		"abc אבג 12 def":        {0, 1, 2, 3, 8, 9, 7, 6, 5, 4, 10, 11, 12, 13},
		"אבג abc 12, (דה) 3.5%": {17, 18, 19, 20, 16, 15, 14, 13, 12, 11, 10, 4, 5, 6, 7, 8, 9, 3, 2, 1, 0},
		"12 אב!":                {5, 4, 3, 2, 0, 1},
		"عدد 12-34 و ١٢٣":       {12, 13, 14, 11, 10, 9, 7, 8, 6, 4, 5, 3, 2, 1, 0},
		"a \u2067b אב!\u2069 c": {0, 1, 7, 6, 5, 4, 3, 9, 10},
		"\u2066אב\u2069 c!":     {2, 1, 4, 5, 6},
		"a\u202ebcd\u202ce":     {0, 4, 3, 2, 6},
		"אב!\nab!":              {2, 1, 0, 4, 5, 6},
		"\u200fab!":             {3, 1, 2},
		"אב\rגד":                {4, 3, 1, 0},
	} {
		var got []int
		for _, cell := range leftToRight(inUnits(installed(t, dejaVu), 0), text) {
			if len(cell.Glyphs) > 0 {
				got = append(got, utf8.RuneCountInString(text[:cell.Start]))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%+q is seen as %v, want %v", text, got, want)
		}
	}
}

func TestBracketsAreMirrored(t *testing.T) {
	style := inUnits(installed(t, dejaVu), 0)
	if got, want := glyphsOf(style, "(אב)")[0].Index, glyphsOf(style, "(")[0].Index; got != want {
		t.Errorf("the leftmost glyph is %d, and an opening bracket is %d", got, want)
	}
}

func TestLinesAreBrokenBeforeTheyAreOrdered(t *testing.T) {
	const text = "אב גד הו"
	style := inUnits(installed(t, dejaVu), 0)
	style.WrapWidth = 3 * style.Size
	var seen string
	for _, cell := range leftToRight(style, text) {
		seen += text[cell.Start:cell.End]
	}
	if want := " \u05d3\u05d2 \u05d1\u05d0" + "\u05d5\u05d4"; seen != want {
		t.Errorf("from the left, the lines are %+q, want %+q", seen, want)
	}
}

func TestDigitsThatArePutInAreAsIfShaped(t *testing.T) {
	fonts := []*Font{Must(Parse(goregular.TTF))(t), installed(t, dejaVu), installed(t, inter), installed(t, loma)}
	for i, want := range []bool{true, true, false} {
		if got := shapeParagraph("Score 00", fonts[i], regularWeight).anyDigits; got != want {
			t.Errorf("font %d takes any digits: %v", i, got)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		font := rapid.SampledFrom(fonts).Draw(t, "font")
		text := rapid.StringOf(rapid.RuneFrom([]rune("01479 .,:/%xTאع\u2044\u0301\u20e3"))).Draw(t, "text")
		got, want := paragraphs.find(font, regularWeight, text), shapeParagraph(text, font, regularWeight)
		sameGrapheme := func(a, b grapheme) bool {
			near := a.advance > b.advance-1e-6 && a.advance < b.advance+1e-6
			a.advance = b.advance
			return near && a == b
		}
		if !slices.Equal(got.glyphs, want.glyphs) || !slices.EqualFunc(got.graphemes, want.graphemes, sameGrapheme) {
			t.Fatalf("it is\n%v, want\n%v", got, want)
		}
	})
}

func TestGraphemeAtAgreesWithTheWholeText(t *testing.T) {
	pieces := []string{"a", "\r", "\n", "\u0301", "\u200d", "👩", "🇯", "क", "\u094d", "ᄒ", "ᅡ", "\xff", "\x80", "\u0600"}
	rapid.Check(t, func(t *rapid.T) {
		var text string
		for range rapid.IntRange(1, 8).Draw(t, "runs") {
			unit := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 3).Draw(t, "unit"), "")
			text += strings.Repeat(unit, rapid.IntRange(1, 15).Draw(t, "count"))
		}
		var offsets []int
		for offset := range text {
			offsets = append(offsets, offset)
		}
		offsets = append(offsets, len(text))
		var whole segmenter.Segmenter
		whole.Init([]rune(text))
		for all := whole.GraphemeIterator(); all.Next(); {
			g := all.Grapheme()
			from, to := offsets[g.Offset], offsets[g.Offset+len(g.Text)]
			for _, offset := range []int{from, to - 1} {
				if start, end := GraphemeAt(text, offset); start != from || end != to {
					t.Fatalf("byte %d is in %d to %d, want %d to %d", offset, start, end, from, to)
				}
			}
		}
	})
}

func TestAHugeParagraphIsLikeItsParts(t *testing.T) {
	const sentence, repeats = "مرحبا office بالعالم ", 500 // several pieces
	style := inUnits(installed(t, dejaVu), 0)
	one, all := glyphsOf(style, sentence), glyphsOf(style, strings.Repeat(sentence, repeats))
	if !slices.Equal(all, slices.Repeat(one, repeats)) {
		t.Errorf("the %d glyphs are not %d times the sentence's %d", len(all), repeats, len(one))
	}
}

func TestTheCacheIsBoundedAndKeepsWhatIsUsed(t *testing.T) {
	font := Must(Parse(goregular.TTF))(t)
	var c cache
	steady, idle := c.find(font, regularWeight, "steady"), c.find(font, regularWeight, "idle")
	spaces := strings.Repeat("\t", 1000)
	for i := range 3 * generationBytes / len(spaces) {
		c.find(font, regularWeight, spaces+string(rune('Ā'+i%100))+string(rune('Ā'+i/100)))
		if c.find(font, regularWeight, "steady") != steady {
			t.Fatalf("text in use was shaped again in round %d", i)
		}
	}
	if held := len(c.young.paragraphs) + len(c.old.paragraphs); held > 2*generationBytes/len(spaces)+2 {
		t.Errorf("it holds %d paragraphs", held)
	}
	if c.find(font, regularWeight, "idle") == idle {
		t.Error("text that was not used is still there")
	}
}

func TestATextLargerThanTheCacheIsShapedOnce(t *testing.T) {
	var text strings.Builder
	for i := range 600 {
		fmt.Fprintf(&text, "%c%c%s\n", 'a'+i%26, 'a'+i/26, strings.Repeat("\t", 1000))
	}
	style := inUnits(Must(Parse(goregular.TTF))(t), 0)
	if n := testing.AllocsPerRun(2, func() { style.Lines(text.String(), func(*Line) bool { return true }) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkHugeText shapes and wraps one new paragraph. The time for a byte should not grow with the length.
func BenchmarkHugeText(b *testing.B) {
	for _, c := range []struct{ name, start, unit string }{
		{"English", "", "The quick brown fox. "}, {"mixed", "", "שלום (world) 12 "}, {"one word", "", "a"}, {"accents", "a", "\u0301"},
		{"Hebrew digits", "א", "1"}, {"brackets", "א", "()"}, {"isolates", "", "\u2067"}, {"spaces", "", " "},
	} {
		for _, size := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprint(c.name, "/", size), func(b *testing.B) {
				text := c.start + strings.Repeat(c.unit, size/len(c.unit))
				style := Style{Font: installed(b, dejaVu), Size: 16, WrapWidth: 400}
				for b.Loop() {
					paragraphs = cache{}
					style.Lines(text, func(line *Line) bool { return len(line.Cells()) > 0 })
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*size), "ns/byte")
			})
		}
	}
}
