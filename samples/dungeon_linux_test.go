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
	Check(t, os.CopyFS(config, Files("scoria-dungeon/settings.json", `{"Quality": "low"}`)))
	size := "426x240"
	if *screenshots != "" {
		size = "796x448"
	}
	// The driver's cache and -frames, which compiles only the shaders that are needed, make the start quicker.
	cache := Must(os.UserCacheDir())(t)
	d, game := StartDisplay(t, 1), command(t, "dungeon", "-size", size, "-frames", "1000000")
	game.Env = append(game.Env, "XDG_CACHE_HOME="+cache, "XDG_CONFIG_HOME="+config, "SCORIA_VALIDATE=1", strings.TrimSpace(hide64Bits))
	Start(t, game)
	d.Focus("Dungeon")

	var focus menuFocus
	var shown string
	var steps int
	// do runs xdotool, and waits until a screen is drawn with its focus in an area, so that no key is lost between two menus.
	do := func(action, screen string, area image.Rectangle) {
		t.Helper()
		d.Xdo("%s", action)
		last := focus
		arrived := func() bool {
			hasTitle := d.Xdo("getwindowname W") == "Dungeon: "+screen
			focus = focusOf(d.Picture())
			changed := focus.box != last.box || screen == shown && focus != last
			return hasTitle && changed && focus.box.In(area) && focus.box.Empty() == area.Empty()
		}
		// The first frame waits for all the shaders, which on a busy machine takes longer than Eventually allows.
		for deadline := time.Now().Add(5 * time.Minute); !arrived(); time.Sleep(250 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%s does not lead to the screen %q with its focus in %v; that is at %v", action, screen, area, focus.box)
			}
		}
		shown = screen
		steps++
		if *screenshots != "" {
			writePNG(t, filepath.Join(*screenshots, fmt.Sprintf("dungeon-%02d-%s.png", steps, screen)), DisplayWidth, DisplayHeight, d.Picture().At)
		}
	}
	const width, height = DisplayWidth, DisplayHeight
	anywhere, top := image.Rect(0, 0, width, height), image.Rect(0, 0, width, height/2)
	left, right := image.Rect(0, 0, width/2, height), image.Rect(width/2, 0, width, height)

	do("mousemove 0 0", "title", left)
	do("key Down", "title", left)
	centre := focus.box.Min.Add(focus.box.Size().Div(2))
	do(fmt.Sprintf("mousemove %d %d click 1", centre.X, centre.Y), "settings", top)
	do("key Right Up Up Return", "keys", top) // in Arabic
	do("key Return", "keys", top)
	do("key i", "keys", top)
	do("key Escape", "settings", top)
	do("key Escape", "title", right)
	do("key Return", "playing", image.Rectangle{})
	do("key Escape", "paused", anywhere)
	d.Xdo("key alt+F4")
	Check(t, game.Wait())

	saved := strings.Join(strings.Fields(contents(t, filepath.Join(config, "scoria-dungeon"))["settings.json"]), " ")
	if !strings.Contains(saved, `"Language": "ar"`) || !strings.Contains(saved, `"I" ]`) {
		t.Errorf("the settings are %s", saved)
	}
}
