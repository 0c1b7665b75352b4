package typeset

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestGivenFontsGoInOrder(t *testing.T) {
	font := Must(Parse(goregular.TTF))(t).WithFallback(installed(t, lohit)).WithFallback(installed(t, dejaVu)).WithFallback(installed(t, emoji))
	for text, want := range map[string]int{
		"a": 0, "e\u0301": 0, "\u202f": 0, "♥": 0, "क": 1, "ש": 2, "q\u0323": 2, "😀\ufe0e": 2, "😀": 3, "♥\ufe0f": 3, "⚡": 3, "\ue123": 0,
	} {
		if got := glyphsOf(inUnits(font, 0), text)[0].Face; got.tables.Font != font.typefaces[want].tables {
			t.Errorf("%+q is from %s, want font %d", text, got.tables.Describe().Family, want)
		}
	}
}

func TestTheSystemHasTheRest(t *testing.T) {
	installed(t, dejaVu)
	font := Must(Parse(goregular.TTF))(t)
	for text, colored := range map[string]bool{"ש": false, "م": false, "क": false, "ก": false, "界": false, "한": false, "✓": false, "🦊": true, "🇯🇵": true} {
		glyphs := glyphsOf(inUnits(font, 0), text)
		face, first := glyphs[0].Face, []rune(text)[0]
		if len(glyphs) != 1 || face.glyphOf(first) == 0 || face.colored != colored {
			t.Errorf("%s is %d glyphs of %s", text, len(glyphs), face.tables.Describe().Family)
		}
	}
	for weight, bold := range map[float32]bool{100: false, 0: false, 700: true} {
		if got := glyphsOf(inUnits(font, weight), "ש")[0].Face.tables.Describe(); got.Aspect.Weight >= BoldWeight != bold {
			t.Errorf("weight %v takes %+v", weight, got)
		}
	}
}

// printMissing is the whole of a child process, since fontscan scans once in each.
func printMissing(text string) {
	font, _ := Parse(goregular.TTF)
	first := glyphsOf(inUnits(font, 0), text)[0]
	fmt.Print("missing: ", first.Face.glyphOf([]rune(text)[0]) == 0)
}

func TestTheIndexOfFontsIsOnlyACache(t *testing.T) {
	installed(t, dejaVu)
	home, cache, temporary := t.TempDir(), t.TempDir(), t.TempDir()
	shape := func(text, cache string) {
		t.Helper()
		cmd := exec.Command(os.Args[0])
		cmd.Env = append(os.Environ(), "SHAPE_TEXT="+text, "SCORIA_CACHE="+cache, "HOME="+home, "XDG_CACHE_HOME="+home, "TMPDIR="+temporary)
		if out := string(Must(cmd.CombinedOutput())(t)); !strings.HasPrefix(out, "missing: false") {
			t.Errorf("with the cache %s: %s", cache, out)
		}
	}
	filesIn := func(pattern ...string) []string { return Must(filepath.Glob(filepath.Join(pattern...)))(t) }

	shape("Größe\tλж \xff\x01\u200d", cache)
	if files := filesIn(cache, "*"); len(files) > 0 {
		t.Errorf("text that its font covers made %v", files)
	}
	shape("ש", cache)
	files := filesIn(cache, "fonts", "*")
	if len(files) != 1 {
		t.Fatalf("the cache has %v", files)
	}
	index := Must(os.ReadFile(files[0]))(t)
	Check(t, os.WriteFile(files[0], index[:len(index)/2], 0o600))
	shape("ש", cache)
	shape("ש", files[0]) // a file, where no folder can be made
	shape("ש", "off")
	if files := append(filesIn(home, "*"), filesIn(temporary, "*")...); len(files) > 0 {
		t.Errorf("it left %v", files)
	}
}
