package save_test

import (
	"cmp"
	"encoding/json"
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

type item struct {
	Name string
	Uses int `json:",omitempty"`
}

// A purse reads an old name for its field.
type purse struct{ Gold int }

func (p *purse) UnmarshalJSON(data []byte) error {
	var old struct{ Gold, Coins int }
	err := json.Unmarshal(data, &old)
	p.Gold = cmp.Or(old.Coins, old.Gold)
	return err
}

type progress struct {
	Level   int                  `json:"stage,omitempty"`
	Hero    struct{ Health int } `json:",omitzero"`
	Friends map[string]item      `json:",omitempty"`
	Items   []item               `json:",omitempty"`
	Purse   *purse               `json:",omitempty"`
}

func TestStoreKeepsWhatAnotherVersionSaved(t *testing.T) {
	for _, c := range []struct {
		stored string
		change func(*progress)
		want   string
	}{
		{stored: `{"Seed": 12345678901234567890, "STAGE": 1}`, change: func(p *progress) { p.Level = 2 }, want: `{"stage":2,"Seed":12345678901234567890}`},
		{stored: `{"stage": 1}`, change: func(p *progress) { p.Level = 0 }, want: `{}`},
		{stored: `{"Hero": {"Mana": [1, 2], "Health": 0}}`, change: func(p *progress) { p.Hero.Health = 4 }, want: `{"Hero":{"Health":4,"Mana":[1,2]}}`},
		{stored: `{"Hero": {"Mana": 1, "Health": 4}}`, change: func(p *progress) { p.Hero.Health = 0 }, want: `{"Hero":{"Mana":1}}`},
		{
			stored: `{"Friends": {"ann": {"Age": 9}, "bob": {"Age": 8}}}`,
			change: func(p *progress) { p.Friends = map[string]item{"ann": {Name: "a"}, "Bob": {}} },
			want:   `{"Friends":{"Bob":{"Name":""},"ann":{"Name":"a","Age":9}}}`,
		},
		{
			stored: `{"Items": [{"Name": "axe", "Rust": 1}, {"Name": "key", "Uses": 0, "Door": 3}]}`,
			change: func(p *progress) { p.Items = []item{p.Items[1], {Name: "map"}} },
			want:   `{"Items":[{"Name":"key","Door":3},{"Name":"map"}]}`,
		},
		{stored: `{"Purse": {"Coins": 5}}`, change: func(p *progress) { p.Purse.Gold += 95 }, want: `{"Purse":{"Gold":100}}`},
	} {
		file := save.File[progress]{Path: filepath.Join(t.TempDir(), "progress.json")}
		text := func() string { return strings.Join(strings.Fields(string(Must(os.ReadFile(file.Path))(t))), "") }
		Check(t, os.WriteFile(file.Path, []byte(c.stored), 0o644))
		p := Must(file.Load())(t)
		c.change(&p)
		Check(t, file.Store(p))
		if got := text(); got != c.want {
			t.Errorf("%s becomes %s, want %s", c.stored, got, c.want)
		}
		Check(t, file.Replace(progress{}))
		if got := text(); got != "{}" {
			t.Errorf("Replace leaves %s", got)
		}
	}
}
