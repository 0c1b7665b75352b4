package canvas

import (
	"image"
	"runtime"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

func TestRender(t *testing.T) {
	e := newHarness(t, Open(t))
	e.run("several times in a list", func(t *testing.T, e *harness) {
		first, second := e.picture("BBB"), e.picture("BB")
		e.Rect(Rect{0, 0, 1, 1}, red)
		e.Render(e.list, first)
		e.Clear(white)
		e.Render(e.list, second)
		for range 5000 { // more than the buffer has room for
			e.Rect(Rect{1, 0, 1, 1}, green)
		}
		e.Render(e.list, first)
		wantPixels(t, e.read(first), red, green, blue)
		wantPixels(t, e.read(second), white, white)
	})
	e.run("one pass, and none when empty", func(t *testing.T, e *harness) {
		timed := gpu.NewCommands(e.device, gpu.CommandsConfig{Timed: true})
		e.Render(timed, gpu.Image{})
		e.Text("new glyphs", mgl32.Vec2{}, TextStyle{})
		e.Render(timed, e.target(4, 4, gpu.RGBA32F))
		Check(t, timed.Run())
		if passes := timed.Timings(nil); len(passes) != 1 || passes[0].Name != "canvas" {
			t.Errorf("the passes are %v", passes)
		}
	})
	e.run("one draw for each run of an image", func(t *testing.T, e *harness) {
		table := VulkanOf(e.device)
		draws, draw := 0, table.CmdDraw
		Replace(t, &table.CmdDraw, func(c vk.CommandBuffer, vertices, instances, first, firstInstance uint32) {
			draws++
			draw(c, vertices, instances, first, firstInstance)
		})
		for _, m := range []gpu.Image{e.picture("R"), e.picture("G")} {
			for i := range 10 {
				e.Rect(Rect{0, 0, 2, 2}, blue)
				e.Sprite(&Sprite{Image: m, Additive: i%2 == 0})
				e.Text("text", mgl32.Vec2{}, TextStyle{Font: Mono(), Size: float32(i)})
				e.Line(mgl32.Vec2{}, mgl32.Vec2{3, 3}, 1, red)
			}
		}
		e.linear(4, 4)
		if draws != 2 {
			t.Errorf("%d draws, want 2", draws)
		}
	})
	e.run("a steady frame allocates nothing", func(t *testing.T, e *harness) {
		m, target, count := e.picture("RG"), e.target(8, 8, gpu.RGBA32F), 0
		frame := func() {
			var buffer [16]byte
			count++
			label := strconv.AppendInt(append(buffer[:0], "größe "...), int64(count%10), 10)
			e.PushClip(Rect{0, 0, 6, e.Measure(string(label), TextStyle{})[1]})
			e.Text(string(label), mgl32.Vec2{}, TextStyle{Width: 30})
			e.PopClip()
			for range 100 {
				e.Sprite(&Sprite{Image: m, Region: image.Rect(0, 0, 1, 1)})
			}
			e.Render(e.list, target)
			Check(t, e.list.Run())
		}
		for range 12 {
			frame()
		}
		runtime.GC()
		if n := testing.AllocsPerRun(20, frame); n > 0 && !RaceDetector() {
			t.Errorf("%v allocations a frame", n)
		}
	})
}

func TestMistakesFailTheList(t *testing.T) {
	e := newHarness(t, Open(t))
	target, m, closed := e.target(1, 1, gpu.RGBA32F), e.target(2, 2, gpu.SRGB8), e.target(2, 2, gpu.SRGB8)
	Check(t, closed.Close())
	for says, mistake := range map[string]func(){
		"Image is a zero value":     func() { e.Sprite(&Sprite{Image: m}); e.Sprite(&Sprite{}) },
		"(1,1)-(3,2) is not inside": func() { e.Sprite(&Sprite{Image: m, Region: image.Rect(1, 1, 3, 2)}) },
		"PopClip has no PushClip":   e.PopClip,
		"a sprite is nil":           func() { e.Sprite(nil) },
		"PushClip has no PopClip":   func() { e.PushClip(Rect{}) },
		"is a target of this":       func() { e.Sprite(&Sprite{Image: target}) },
		"used after Close":          func() { e.Sprite(&Sprite{Image: closed}) },
	} {
		mistake()
		e.Render(e.list, target)
		WantError(t, e.list.Submit(), says)
		e.Rect(Rect{0, 0, 1, 1}, red)
		e.want("R")
	}

	e.Rect(Rect{0, 0, 1, 1}, red)
	e.Render(e.list, gpu.Image{})
	WantError(t, e.list.Submit(), "canvas", "zero value")

	d := e.device
	e.Rect(Rect{0, 0, 1, 1}, green)
	e.Render(e.list, target)
	Check(t, e.Close())
	Check(t, e.Close())
	Check(t, e.list.Submit())
	wantPixels(t, Must(gpu.ReadPixels[mgl32.Vec4](d, target))(t), green)
	e.Text("late", mgl32.Vec2{}, TextStyle{})
	e.Render(e.list, target)
	WantError(t, e.list.Submit(), "canvas", "closed")
}
