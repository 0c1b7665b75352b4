package ui_test

import (
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/ui"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/canvas"
)

func TestInARealWindow(t *testing.T) {
	runtime.LockOSThread() // GLFW on X11 needs one thread, though not the main one
	display := StartDisplay(t, 2)
	app := Must(engine.New(engine.Config{Title: "under test", Width: 260, Height: 150}))(t)
	defer func() { Check(t, app.Close()) }()
	display.Focus("under test")
	u := Must(ui.New(app))(t)

	var (
		text   string
		clicks int
		button canvas.Rect
		copied = make(chan string, 1)
	)
	keys := func(command string) func() { return func() { display.Xdo("%s", command) } }
	steps := []struct {
		what   string
		do     func()
		isDone func() bool
	}{
		{"the panel", func() {}, func() bool { return button.Height == 64 }},
		{"typing", keys("key H i space w a s x BackSpace d Home Right exclam"), func() bool { return text == "H!i wasd" }},
		{"cutting", keys("key End ctrl+shift+Left ctrl+x"), func() bool { return text == "H!i " }},
		{"the copy", func() {
			go func() {
				out, _ := exec.Command("xclip", "-o", "-selection", "clipboard").Output()
				copied <- string(out)
			}()
		}, func() bool { return len(copied) > 0 }},
		{"another program's text", func() {
			want(t, "what another program pastes", <-copied, "wasd")
			owner := exec.Command("xclip", "-quiet", "-selection", "clipboard")
			owner.Stdin = strings.NewReader("Grüße\n")
			Start(t, owner)
		}, func() bool { return app.Clipboard() == "Grüße\n" }},
		{"pasting", keys("key ctrl+v"), func() bool { return text == "H!i Grüße" }},
		{"a key to repeat", keys("keydown BackSpace"), func() bool { return text == "" }},
		{"a click", func() {
			display.Xdo("keyup BackSpace mousemove --window W %d %d click 1", int(button.X)+9, int(button.Y)+9)
		}, func() bool { return clicks == 1 }},
		{"Enter", keys("key Return"), func() bool { return clicks == 2 }},
	}
	deadline := time.Now().Add(2 * time.Minute)
	Check(t, app.Run(func(f *engine.Frame) error {
		u.Begin(f)
		u.Panel("form", ui.PanelConfig{}, func() {
			u.TextField("", &text)
			if u.Button("OK") {
				clicks++
			}
			button = u.Bounds()
		})
		u.Render(f.Commands, f.Screen)
		if k := f.AnyPressed(); k != engine.NoKey || len(f.Typed) > 0 {
			t.Errorf("the game got %v and %q", k, f.Typed)
		}
		switch {
		case time.Now().After(deadline):
			return fmt.Errorf("gave up waiting for %s, with the text %q", steps[0].what, text)
		case !steps[0].isDone():
		case len(steps) == 1:
			return engine.Quit
		default:
			steps = steps[1:]
			steps[0].do()
		}
		return nil
	}))
}
