//go:build cgo

package window

import (
	"image"
	"runtime"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// area returns the window's place on the desktop. Wayland gives only its size.
func (w *Window) area() image.Rectangle {
	var corner image.Point
	if hasPosition {
		corner.X, corner.Y = w.glfw.GetPos()
	}
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(w.glfw.GetSize()))}
}

func areaOf(monitor *glfw.Monitor) image.Rectangle {
	corner, mode := image.Pt(monitor.GetPos()), monitor.GetVideoMode()
	if mode == nil { // it has just been unplugged
		return image.Rectangle{}
	}
	return image.Rect(0, 0, mode.Width, mode.Height).Add(corner)
}

func middleOf(r image.Rectangle) image.Point { return r.Min.Add(r.Size().Div(2)) }

// monitor returns the one that the window is on, or else the primary one, or nil if there are none.
func (w *Window) monitor() *glfw.Monitor {
	if filled := w.glfw.GetMonitor(); filled != nil {
		return filled
	}
	monitors, middle := glfw.GetMonitors(), middleOf(w.area())
	if i := slices.IndexFunc(monitors, func(m *glfw.Monitor) bool { return middle.In(areaOf(m)) }); i >= 0 {
		return monitors[i]
	}
	return glfw.GetPrimaryMonitor()
}

// Monitors lists them, the primary one first.
func (w *Window) Monitors() (monitors []Monitor) {
	w.thread.call(func() {
		current := w.monitor()
		for _, m := range glfw.GetMonitors() {
			if mode := m.GetVideoMode(); mode != nil {
				monitors = append(monitors, Monitor{
					Name:        m.GetName(),
					Width:       mode.Width,
					Height:      mode.Height,
					RefreshRate: mode.RefreshRate,
					HasWindow:   *m == *current,
				})
			}
		}
	})
	return monitors
}

// SetMonitor centres the window on one, or fills it. It reports that there is such a monitor.
func (w *Window) SetMonitor(index int) (exists bool) {
	w.thread.call(func() {
		monitors := glfw.GetMonitors()
		exists = index >= 0 && index < len(monitors)
		if exists {
			w.moveTo(monitors[index])
		}
	})
	return exists
}

func (w *Window) moveTo(monitor *glfw.Monitor) {
	centred := func(r image.Rectangle) image.Rectangle { return r.Add(middleOf(areaOf(monitor)).Sub(middleOf(r))) }
	switch {
	case w.fullscreen:
		w.restored = centred(w.restored)
		w.fill(monitor)
	case hasPosition:
		corner := centred(w.area()).Min
		w.glfw.SetPos(corner.X, corner.Y)
	}
}

// SetSize takes one at scale 1, as Open does.
func (w *Window) SetSize(size Size) {
	scale := w.Scale()
	if runtime.GOOS == "darwin" || !hasPosition { // these scale the window themselves
		scale = 1
	}
	scaled := image.Pt(max(int(float32(size.Width)*scale), 1), max(int(float32(size.Height)*scale), 1))
	w.thread.call(func() {
		if w.fullscreen {
			w.restored.Max = w.restored.Min.Add(scaled)
			return
		}
		if w.glfw.GetAttrib(glfw.Maximized) == glfw.True {
			w.glfw.Restore()
		}
		w.glfw.SetSize(scaled.X, scaled.Y)
	})
}

// Fullscreen reports whether the window fills a monitor.
func (w *Window) Fullscreen() bool { return w.fullscreen }

// SetFullscreen fills the monitor that the window is on, in its present mode, or goes back.
func (w *Window) SetFullscreen(on bool) {
	switch {
	case on == w.fullscreen:
	case on:
		w.thread.call(w.enterFullscreen)
	default:
		w.thread.call(w.leaveFullscreen)
	}
}

func (w *Window) enterFullscreen() {
	w.restored = w.area()
	if monitor := w.monitor(); monitor != nil {
		w.fill(monitor)
	}
}

func (w *Window) fill(monitor *glfw.Monitor) {
	if mode := monitor.GetVideoMode(); mode != nil {
		w.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
		w.fullscreen = true
	}
}

func (w *Window) leaveFullscreen() {
	r := w.restored
	w.glfw.SetMonitor(nil, r.Min.X, r.Min.Y, r.Dx(), r.Dy(), glfw.DontCare)
	w.fullscreen = false
}
