// Package ui is a small immediate-mode user interface, for a game's menus and for tuning it while it runs.
//
// Each frame calls [UI.Begin], then [UI.Panel] with the widgets that are to be seen, and then [UI.Render].
// It works by mouse, keyboard and gamepad, and takes the input that it uses away from the game. docs/ui.md is the manual.
package ui

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/canvas"
)

// A UI draws panels and handles their input. It belongs to the goroutine that runs the frames, and keeps none of
// the strings or pointers that its widgets are given. Widgets return no errors: the first mistake fails the list that Render is given.
//
// A panel uses the values that the fields have when it is called, so panels can differ.
type UI struct {
	Theme Theme
	// RightToLeft mirrors the layout, as for Arabic or Hebrew.
	RightToLeft bool
	// Scale multiplies every size, as Frame.Scale also does. It starts at 1.
	Scale float32
	// KeyPrompt is what a [UI.KeyButton] says while it waits.
	KeyPrompt string

	app    *engine.App
	canvas *canvas.Canvas
	err    error

	// building is set from Begin to Render, and nextIndex is the Frame.Index that follows the last one rendered.
	building    bool
	nextIndex   int
	screen      mgl32.Vec2
	screenScale float32
	// time is in real seconds.
	time float64

	tree
	mouse mouseState
	keys  keyState
	focus focusState

	keyLabels map[engine.Key]string
	selection []canvas.Rect
	types     typeCache
	// inspectorsWidth is what the frame's earlier panels from Inspect take, at a scale of 1.
	inspectorsWidth float32
}

// New returns a UI with the default theme.
func New(app *engine.App) (*UI, error) {
	c, err := canvas.New(app.Device)
	if err != nil {
		return nil, err
	}
	return &UI{
		Theme:     DefaultTheme(),
		Scale:     1,
		KeyPrompt: "Press a key…",
		app:       app,
		canvas:    c,
		tree:      tree{nodes: map[nodeKey]*node{}},
		keyLabels: map[engine.Key]string{},
		types:     newTypeCache(),
	}, nil
}

// Close frees it once no recorded or running work uses it.
func (u *UI) Close() error { return u.canvas.Close() }

// Begin starts a frame, and takes the input that the panels on the screen use out of it and its steps.
// So call it before the game reads any.
func (u *UI) Begin(f *engine.Frame) {
	if u.building || f.Index != u.nextIndex { // the last frame showed no panels
		u.startTree()
		u.finishTree()
	}
	u.building = true
	u.nextIndex = f.Index + 1
	u.screen = mgl32.Vec2{float32(f.Width), float32(f.Height)}
	u.screenScale = f.Scale
	u.time += float64(f.RealDt)
	u.inspectorsWidth = 0
	u.readInput(f)
	u.startTree()
}

// readInput works with the panels as they were last drawn, which is what the player saw.
func (u *UI) readInput(f *engine.Frame) {
	u.mouse.startFrame(f)
	u.keys.startFrame(u.focus.widget)
	if u.keys.waiting != nil {
		u.readBinding(f)
	} else {
		u.readMouse(f)
		u.readKeys(f)
	}
	u.keys.wantsBack = false
}

// finishTree settles the focus and the layout, once all the panels are known.
func (u *UI) finishTree() {
	u.sweep()
	u.settleFocus()
	for _, p := range u.panels {
		u.layOut(p)
	}
	u.focus.reveal = false
}

// Render records drawing the frame's panels over what the target holds. Later ones are on top.
func (u *UI) Render(commands *gpu.Commands, target gpu.Image) {
	if u.parent != nil {
		u.fail(errors.New("Render was called inside a Panel"))
	} else if u.building {
		u.building = false
		u.finishTree()
		u.drawPanels()
	}
	commands.Fail("ui", u.err)
	u.err = nil
	u.canvas.Render(commands, target)
}

func (u *UI) fail(err error) { u.err = cmp.Or(u.err, err) }

// notNil reports a widget's nil pointer, and gives it something to carry on with.
func notNil[T any](u *UI, widget string, value *T) *T {
	if value == nil {
		u.fail(fmt.Errorf("a %s was given a nil pointer for its value", widget))
		return new(T)
	}
	return value
}
