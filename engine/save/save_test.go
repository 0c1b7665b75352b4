package save_test

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scoria/scoria/engine/save"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

type settings struct {
	Volume  float64
	Quality lit.Quality
}

var defaults = settings{Volume: 0.5, Quality: lit.Low}

// newFile is in a configuration folder of the test's own. It also returns the whole path.
func newFile(t *testing.T) (save.File[settings], string) {
	home := t.TempDir()
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	return save.File[settings]{
		Path:     "game/settings.json",
		Defaults: func() settings { return defaults },
		Check: func(s settings) error {
			if s.Volume > 1 {
				return errors.New("it is too loud")
			}
			return nil
		},
	}, filepath.Join(Must(os.UserConfigDir())(t), "game", "settings.json")
}

func TestAValueIsSavedAsJSONAndComesBack(t *testing.T) {
	file, path := newFile(t)
	if got := Must(file.Load())(t); got != defaults {
		t.Errorf("without a file, got %v", got)
	}
	want := settings{Quality: lit.High}
	Check(t, file.Store(want))
	WantError(t, file.Store(settings{Volume: 2}), "was not written: it is too loud")
	WantError(t, file.Store(settings{Volume: math.NaN()}), "NaN")
	if text := string(Must(os.ReadFile(path))(t)); text != "{\n\t\"Volume\": 0,\n\t\"Quality\": \"high\"\n}\n" {
		t.Errorf("the file holds %q", text)
	}
	file.Path = path
	if got := Must(file.Load())(t); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	file.Path = ""
	Check(t, file.Store(want))
	if got := Must(file.Load())(t); got != defaults {
		t.Errorf("without a path, got %v", got)
	}
}

func TestAFileAsAnEditorSavesIt(t *testing.T) {
	file, path := newFile(t)
	Check(t, file.Store(defaults))
	const text = "{\r\n\"Volume\": 1}\r\n"
	utf16 := []byte{0xff, 0xfe}
	for _, c := range []byte(text) {
		utf16 = append(utf16, c, 0)
	}
	for data, volume := range map[string]float64{text: 1, "\ufeff" + text: 1, string(utf16): 1, "\n": 0.5} {
		Check(t, os.WriteFile(path, []byte(data), 0o644))
		if got := Must(file.Load())(t); got != (settings{Volume: volume, Quality: lit.Low}) {
			t.Errorf("%q gives %v", data, got)
		}
	}
}

func TestADamagedFileIsNamedAndKept(t *testing.T) {
	file, path := newFile(t)
	Check(t, file.Store(defaults))
	for data, cause := range map[string]string{
		"{\n\"Volume\": 1,\n}":             "line 3: invalid character '}'",
		`{"Volume": 1`:                     "line 1: unexpected end",
		`{"Volume": 1, "Quality": "best"}`: `there is no quality "best"`,
		`{"Volume": 3}`:                    "it is too loud",
	} {
		Check(t, os.WriteFile(path, []byte(data), 0o644))
		got, err := file.Load()
		WantError(t, err, path+" cannot be read: "+cause)
		WantError(t, file.Store(defaults), "nothing was saved")
		if kept := string(Must(os.ReadFile(path))(t)); got != defaults || kept != data {
			t.Errorf("%q gives %v, and becomes %q", data, got, kept)
		}
		Check(t, file.Replace(settings{}))
		if got := Must(file.Load())(t); got != (settings{}) {
			t.Errorf("after Replace, got %v", got)
		}
	}
}

type item struct{ Name string }

type progress struct {
	Level  int
	Hero   struct{ Health int }
	Scores map[string]int
	Items  []item
}

func TestStoreKeepsWhatAnotherVersionSaved(t *testing.T) {
	file := save.File[progress]{Path: filepath.Join(t.TempDir(), "progress.json")}
	const newer = `{"Gold": 12345678901234567890, "level": 1, "Hero": {"Mana": [1, 2], "Health": 5},
		"Scores": {"a": 1, "b": 2}, "Items": [{"Name": "key", "Uses": 3}]}`
	Check(t, os.WriteFile(file.Path, []byte(newer), 0o644))
	wantText := func(want string) {
		t.Helper()
		if got := strings.Join(strings.Fields(string(Must(os.ReadFile(file.Path))(t))), ""); got != want {
			t.Errorf("the file holds %s, want %s", got, want)
		}
	}

	p := Must(file.Load())(t)
	p.Level = 2
	p.Hero.Health = 4
	delete(p.Scores, "a")
	Check(t, file.Store(p))
	const merged = `{"Level":2,"Hero":{"Health":4,"Mana":[1,2]},"Scores":{"b":2},"Items":[{"Name":"key","Uses":3}],"Gold":12345678901234567890}`
	wantText(merged)

	p.Items[0].Name = "sword"
	WantError(t, file.Store(p), "was not written", "the list at $.Items")
	wantText(merged)
	Check(t, file.Replace(p))
	p.Items = append(p.Items, item{Name: "map"})
	Check(t, file.Store(p))
	wantText(`{"Level":2,"Hero":{"Health":4},"Scores":{"b":2},"Items":[{"Name":"sword"},{"Name":"map"}]}`)
}
