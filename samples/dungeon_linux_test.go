package samples_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/scoria/scoria/internal/test/gputest"
)

// boundsOf returns the box round the pixels of one colour.
func boundsOf(m *image.NRGBA, c color.NRGBA) (box image.Rectangle) {
	for y := range DisplayHeight {
		for x := range DisplayWidth {
			if m.NRGBAAt(x, y) == c {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// A menuFocus is where the widget that has the focus is, and how much text it shows.
type menuFocus struct {
	box    image.Rectangle
	bright int
}

func focusOf(m *image.NRGBA) menuFocus {
	box := boundsOf(m, color.NRGBA{R: 0xff, G: 0xc4, B: 0x8a, A: 255})
	inside := image.NewNRGBA(image.Rectangle{Max: box.Size()})
	draw.Draw(inside, inside.Rect, m, box.Min, draw.Src)
	return menuFocus{box: box, bright: count(inside, func(c [3]float64) bool { return c[0] > 200 })}
}

func TestDungeonsMenusInAWindow(t *testing.T) {
	Slow(t)
	config := t.TempDir()
	Check(t, os.CopyFS(config, Files("scoria-dungeon/settings.json", `{"Quality": "low",}`)))
	size := "426x240"
	if *screenshots != "" {
		size = "796x448"
	}
	d, game := StartDisplay(t, 1), command("dungeon", "-size", size)
	game.Env = append(game.Env, "XDG_CONFIG_HOME="+config, "SCORIA_VALIDATE=1", strings.TrimSpace(hide64Bits))
	Start(t, game)
	d.Focus("Dungeon")

	var focus menuFocus
	var steps int
	// do runs xdotool, and waits until the screen has changed, so that no key is lost between two menus.
	do := func(action, screen string) {
		t.Helper()
		d.Xdo("%s", action)
		last := focus
		// The first frame waits for all the shaders, which on a busy machine takes longer than Eventually allows.
		deadline := time.Now().Add(5 * time.Minute)
		for focus == last || focus.box.Empty() != (screen == "playing") || d.Xdo("getwindowname W") != "Dungeon: "+screen {
			if time.Now().After(deadline) {
				t.Fatalf("%s does not lead to the screen %q", action, screen)
			}
			time.Sleep(100 * time.Millisecond)
			focus = focusOf(d.Picture())
		}
		steps++
		if *screenshots != "" {
			writePNG(t, filepath.Join(*screenshots, fmt.Sprintf("dungeon-%02d-%s.png", steps, screen)), DisplayWidth, DisplayHeight, d.Picture().At)
		}
	}
	do("mousemove 0 0", "problem")
	do("key Down", "problem")
	do("key Return", "title")
	english := focus.box
	do("key Down", "title")
	centre := focus.box.Min.Add(focus.box.Size().Div(2))
	do(fmt.Sprintf("mousemove %d %d click 1 mousemove 0 0", centre.X, centre.Y), "settings")
	do("key Right", "settings")
	do("key Up", "settings")
	do("key Up", "settings")
	do("key Return", "keys")
	do("key Return", "keys")
	do("key i", "keys")
	do("key Escape", "settings")
	do("key Escape", "title")
	if arabic := focus.box; english.Max.X > DisplayWidth/2 || arabic.Min.X < DisplayWidth/2 {
		t.Errorf("the title's menu is at %v in English, and at %v in Arabic", english, arabic)
	}
	do("key Return", "playing")
	do("key Escape", "paused")
	d.Xdo("key alt+F4")
	Check(t, game.Wait())

	saved := strings.Join(strings.Fields(contents(t, filepath.Join(config, "scoria-dungeon"))["settings.json"]), " ")
	if !strings.Contains(saved, `"Language": "ar"`) || !strings.Contains(saved, `"I" ]`) {
		t.Errorf("the settings are %s", saved)
	}
}
