package ui_test

import (
	"fmt"
	"math"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/ui"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
)

// A weather's String panics for other values, and its values are not consecutive.
type weather int8

func (w weather) String() string { return [...]string{1: "sun", 2: "rain", 8: "snow"}[w] }

type common struct{ Time float32 }

type everything struct {
	common
	on       bool
	Name     string
	Level    uint8 `ui:"1..9"`
	Quality  lit.Quality
	Weather  weather
	Side     int `ui:"Left|Right"`
	Delay    time.Duration
	Position mgl32.Vec3
	Tint     mgl32.Vec4
	Inner    struct{ Depth *float64 }
	Flags    [2]bool
	Last     int

	// None of these has a widget that takes the focus.
	Hidden  int `ui:"-"`
	Mistake int `ui:"9..1"`
	Missing *everything
	Buffer  gpu.Buffer[float32]
	Device  *gpu.Device
	Lock    sync.Mutex
	Table   map[string]int
	Call    func()
	Any     any
	Wave    complex64
	Loop    loop
	_       int
}

type loop []loop

// inspect also checks that each change is reported, and nothing else.
func inspect(t *testing.T, value any, script func(*game)) {
	t.Helper()
	play(t, func(g *game) {
		before := fmt.Sprintf("%+v", value)
		changed := g.Inspect("Struct", value)
		g.note("panel")
		if after := fmt.Sprintf("%+v", value); after != before && !changed {
			t.Errorf("it reports no change from %s to %s", before, after)
		}
	}, script)
}

func TestInspectingEachKindOfField(t *testing.T) {
	const down, left, right, enter = engine.KeyDown, engine.KeyLeft, engine.KeyRight, engine.KeyEnter
	depth := 250.0
	v := &everything{Weather: 2, Level: 8, Tint: mgl32.Vec4{0.05, 1, 1, 1}}
	v.Inner.Depth = &depth
	inspect(t, v, func(g *game) {
		g.tap(left)
		want(t, "an embedded float", v.Time, -0.1)
		g.tap(down, enter)
		want(t, "an unexported bool", v.on, true)
		g.typeKeys("Down 'Ada'")
		g.Wait(1)
		want(t, "a string", v.Name, "Ada")
		g.tap(down, right, right)
		want(t, "a range", v.Level, 9)
		g.tap(down, left)
		want(t, "the engine's enum", v.Quality, lit.High)
		g.tap(down, right)
		want(t, "the game's", v.Weather, 8)
		g.tap(down, left)
		want(t, "a tag's names", v.Side, 1)
		g.tap(down, right, right)
		want(t, "a duration", v.Delay, 2)
		g.tap(down, right, engine.GamepadA, engine.GamepadUp, engine.GamepadRight, engine.GamepadA, right, enter)
		g.typeKeys("'-1e3' Enter")
		want(t, "a vector", v.Position, mgl32.Vec3{0, 0.2, -1000})
		g.tap(engine.KeyTab, enter)
		g.typeKeys("'-4' Enter")
		want(t, "a colour", v.Tint, mgl32.Vec4{0, 1, 1, 1})
		g.tap(down, enter, down, right)
		want(t, "through a struct and a pointer", depth, 260)
		g.tap(down, right, down, down, enter)
		want(t, "an array", v.Flags, [2]bool{false, true})
		g.tap(down, right)
		want(t, "the last field", v.Last, 1)
		g.tap(down, right)
		want(t, "the first again, by a step that suits its new size", v.Time, -0.09)
	})
}

func TestEditingNumbers(t *testing.T) {
	v := &struct {
		Float float32
		Small int8
		Big   uint64
		NaN   float64
	}{Float: math.Pi, Small: 126, Big: math.MaxUint64 - 2, NaN: math.NaN()}
	inspect(t, v, func(g *game) {
		enter := func(keys string) { g.tap(engine.KeyEnter); g.typeKeys(keys); g.Wait(3) }
		enter("Enter")
		enter("'7' Escape")
		enter("'1,5' Enter 'inf' Enter '1e39' Tab shift+Tab")
		want(t, "after no edit, a cancelled one and bad ones", v.Float, math.Pi)
		enter("' 2.5 ' Tab")
		want(t, "after leaving the field", v.Float, 2.5)

		g.tap(engine.KeyRight, engine.KeyRight)
		enter("'128' Tab")
		want(t, "an int8 at its top", v.Small, 127)
		g.tap(engine.KeyRight)
		want(t, "a large integer", v.Big, math.MaxUint64-1)
		g.tap(engine.KeyRight, engine.KeyRight)
		want(t, "at its top", v.Big, math.MaxUint64)
		enter("'0' Enter Left Down Right")
		g.Wait(2)
		want(t, "at its bottom", v.Big, 0)
		want(t, "a step from NaN", v.NaN, 0)

		panel := g.bounds["panel"]
		first := mgl32.Vec2{panel.X + panel.Width - 30, panel.Y + 60}
		g.MoveMouse(first)
		g.Hold(engine.MouseLeft)
		for _, x := range []float32{0, -100, -300} {
			g.MoveMouse(first.Add(mgl32.Vec2{x, 40}.Mul(min(-x, 1))))
			g.Wait(1)
		}
		g.Release(engine.MouseLeft)
		g.Wait(1)
		want(t, "after a drag across zero", v.Float, -0.5)
		g.clickAt(first)
		g.typeKeys("'8'")
		g.clickAt(mgl32.Vec2{})
		want(t, "after a click, typing, and a click elsewhere", v.Float, 8)
		want(t, "the Escapes that reached the game", g.pressed[engine.KeyEscape], 0)
	})
}

func TestInspectingCyclesAndLongSlices(t *testing.T) {
	type ring struct {
		Next  *ring
		Cells []int32
	}
	v := &ring{Cells: make([]int32, 1_000_000)}
	v.Next = v
	changes := 0
	play(t, func(g *game) {
		if g.Inspect("", v) {
			changes++
		}
	}, func(g *game) {
		const down, right = engine.KeyDown, engine.KeyRight
		g.tap(right, down, right, down, down, right) // the cells of Next.Next
		g.tap(down, down, right, down, down, down, right, down, down, right)
		want(t, "cell 10201", v.Cells[10_201], 1)
		want(t, "changes", changes, 1)
		v.Cells = v.Cells[:3]
		g.tap(right)
	})
}

func TestInspectingALook(t *testing.T) {
	var look lit.Look
	look.FillDefaults()
	wanted := look
	wanted.ShowClusters = true
	play(t, func(g *game) {
		g.Panel("tools", ui.PanelConfig{}, func() { g.Inspect("Look", &look) })
	}, func(g *game) {
		g.tap(engine.KeyUp, engine.KeyEnter)
		want(t, "the last field that can be edited", look, wanted)
	})
}
