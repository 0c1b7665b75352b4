package engine

import (
	"errors"
	"os"
	"os/signal"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/internal/stats"
	"github.com/scoria/scoria/engine/internal/window"
	"github.com/scoria/scoria/gpu"
)

// Quit makes the frame that returns it the last one. Run then returns nil.
var Quit = errors.New("quit") //nolint:staticcheck,revive // a signal and not a failure, like fs.SkipAll

const (
	fixedStep = 1.0 / 60
	// longestStep keeps a stall, such as a dragged window, from making the game jump.
	longestStep = 0.1
	// idleWait is how often a minimised window looks for Ctrl-C.
	idleWait = 100 * time.Millisecond
)

// A Frame is what the game gets to make one picture. It is valid until the game's function returns.
type Frame struct {
	// Commands is submitted, once, when the function returns.
	Commands *gpu.Commands
	// Screen is the SRGB8 image that will be shown. Passes draw to it, and kernels can store to it.
	Screen gpu.Image
	// Width and Height are Screen's, in pixels.
	Width, Height int
	// Scale is how much larger than usual text and the like should be drawn: 2 on most HiDPI screens.
	Scale float32
	// Index counts frames from 0.
	Index int
	// Time is the seconds from the first frame to this one. Dt is the step since the last, at most 0.1.
	Time float64
	Dt   float32

	Input
}

// Aspect returns the screen's width over its height.
func (f *Frame) Aspect() float32 { return float32(f.Width) / float32(f.Height) }

// Steering returns the usual controls of a camera, as scene.Orbit and scene.Fly take them. Turn is a drag
// with the left button and pan one with another, in heights of the screen. Zoom is the wheel. Move is
// W, A, S, D, and Q and E for down and up, along the camera's own axes and times Dt; Shift makes it four times as far.
func (f *Frame) Steering() (turn, pan mgl32.Vec2, zoom float32, move mgl32.Vec3) {
	if drag := f.MouseDelta.Mul(1 / float32(f.Height)); f.Held(MouseLeft) {
		turn = drag
	} else if f.Held(MouseRight) || f.Held(MouseMiddle) {
		pan = drag
	}
	step := f.Dt
	if f.Held(KeyLeftShift) || f.Held(KeyRightShift) {
		step *= 4
	}
	for i, key := range [...]Key{KeyD, KeyE, KeyS, KeyA, KeyQ, KeyW} {
		if f.Held(key) {
			move[i%3] += step * float32(1-i/3*2)
		}
	}
	return turn, pan, f.Wheel[1], move
}

// A loop is one call of Run.
type loop struct {
	*App
	draw     func(*Frame) error
	recorder *stats.Recorder // nil unless asked for
	frames   int
	previous time.Time
}

// Run calls draw for each frame until it returns Quit or an error, the window is closed, Ctrl-C
// is pressed, or Config.Frames have passed. Then it saves the config's screenshot and stats.
func (a *App) Run(draw func(*Frame) error) error {
	l := loop{App: a, draw: draw}
	if a.config.Stats != "" {
		l.recorder = stats.New(a.Device, a.config.Frames)
	}
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt)
	var err error
	for err == nil && len(interrupt) == 0 && (a.config.Frames == 0 || l.frames < a.config.Frames) {
		err = l.step()
	}
	if l.recorder != nil {
		l.recorder.Stop()
	}
	signal.Stop(interrupt)
	if err == nil || errors.Is(err, Quit) {
		err = a.Device.Wait()
	}
	if err == nil && l.recorder != nil {
		err = l.recorder.Write(a.config.Stats)
	}
	if err == nil && a.config.Screenshot != "" {
		err = a.Screenshot(a.config.Screenshot)
	}
	return err
}

// step waits for a free frame and only then polls, so that the frame sees the newest input.
func (l *loop) step() error {
	size, scale := window.Size{Width: l.config.Width, Height: l.config.Height}, float32(1)
	if l.window != nil {
		size, scale = l.window.Pixels(), l.window.Scale()
	}
	commands, err := l.screen.Begin(size.Width, size.Height)
	if err != nil {
		return err
	}
	start := time.Now()
	if l.window != nil && l.window.Poll() {
		return Quit
	}
	if commands == nil {
		l.window.Wait(idleWait)
		return nil
	}
	if l.recorder != nil {
		l.recorder.Reusing(commands)
	}
	if err := l.prepare(commands, scale, start); err != nil {
		return err
	}
	outcome := l.draw(&l.frame)
	if outcome != nil && !errors.Is(outcome, Quit) {
		return outcome
	}
	l.frame.endFrame()
	if err := l.screen.Submit(); err != nil {
		return err
	}
	if l.frames++; l.recorder != nil {
		l.recorder.Submitted(commands, time.Since(start))
	}
	if err := l.screen.Present(); err != nil {
		return err
	}
	return outcome
}

func (l *loop) prepare(commands *gpu.Commands, scale float32, now time.Time) error {
	f, step := &l.frame, fixedStep
	if l.frames > 0 && l.config.Frames == 0 {
		step = min(now.Sub(l.previous).Seconds(), longestStep)
	}
	if f.Time += step; l.frames == 0 {
		f.Time = 0
	}
	f.Commands, f.Screen, f.Scale, f.Index, f.Dt, l.previous = commands, l.screen.Image(), scale, l.frames, float32(step), now
	f.Width, f.Height = f.Screen.Size()
	for i := range l.followers {
		if err := l.followers[i].follow(l.Device, f.Width, f.Height); err != nil {
			return err
		}
	}
	return nil
}
