package engine

import (
	"cmp"
	"errors"
	"time"

	"github.com/scoria/scoria/engine/internal/pacing"
	"github.com/scoria/scoria/engine/internal/stats"
	"github.com/scoria/scoria/engine/internal/window"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/hrtime"
)

// Quit makes the frame that returns it the last one. Run then returns nil.
var Quit = errors.New("quit") //nolint:staticcheck,revive // a signal and not a failure, like fs.SkipAll

const (
	// These are for a deterministic run.
	fixedFrameRate = 60
	fixedFrameTime = 1.0 / fixedFrameRate
	// idleWait is how often a minimised window checks for Ctrl-C.
	idleWait = 100 * time.Millisecond
	// maxEmptyRuns lets a game pass through its remaining screens and save, but not loop through them for ever.
	maxEmptyRuns = 100
)

// A loop is one call of Run.
type loop struct {
	*App
	draw     func(*Frame) error
	recorder *stats.Recorder // nil unless Config.Stats is set
	frames   int
	// pacing is nil in a deterministic run. The monitor is what reports to it.
	pacing  *device.Pacing
	monitor pacing.Monitor
	// previous is when the last frame started, and due is when the frame cap lets the next one start.
	previous, due time.Time
}

// Run calls draw for each frame until it returns Quit or an error, the window is closed, an interrupt or SIGTERM comes,
// a script ends, or Config.Frames have passed. Then it saves the config's screenshot and stats. A second signal ends the process at once.
//
// Once the App is [App.Quitting], Run does nothing and returns nil. After 100 such calls it returns Quit,
// which ends a game that loops through its screens until there is an error.
func (a *App) Run(draw func(*Frame) error) error {
	return a.run(draw, a.config.Stats, a.config.Screenshot)
}

// run writes the files whose names are not empty.
func (a *App) run(draw func(*Frame) error, statsFile, screenshotFile string) error {
	if a.Quitting() {
		a.emptyRuns++
		if a.emptyRuns > maxEmptyRuns {
			return Quit
		}
		return nil
	}
	l := loop{App: a, draw: draw}
	a.frame.Time = 0
	if statsFile != "" {
		l.recorder = stats.New(a.Device, a.config.Frames)
	}
	if !a.isDeterministic() {
		l.monitor = pacing.NewMonitor(a.config.FrameCap)
		l.pacing = device.PacingOf((*device.Device)(a.Device))
		l.pacing.SetLive(true)
		defer l.pacing.SetLive(false)
	}
	stopCatching := catchSignal()
	defer stopCatching()
	var err error
	for err == nil && !a.Quitting() && (a.config.Frames == 0 || l.frames < a.config.Frames) {
		err = l.runFrame()
	}
	if l.recorder != nil {
		l.recorder.Stop()
	}
	if err == nil || errors.Is(err, Quit) {
		err = a.Device.Wait()
	}
	if err == nil && l.recorder != nil {
		err = l.recorder.Write(statsFile)
	}
	if err == nil && screenshotFile != "" {
		err = a.Screenshot(screenshotFile)
	}
	return err
}

// isDeterministic reports whether frames have a fixed length, so that the run is reproducible.
func (a *App) isDeterministic() bool { return a.config.Frames > 0 || a.script != nil }

// runFrame waits for a free frame and only then polls, so that the frame sees the newest input.
func (l *loop) runFrame() error {
	if l.script != nil && !l.script.advance() {
		l.script = nil
		return Quit
	}
	l.limitFrameRate()
	size := window.Size{Width: l.config.Width, Height: l.config.Height}
	scale := cmp.Or(l.headlessScale, 1)
	if l.window != nil {
		size = l.window.Pixels()
		scale = l.window.Scale()
	}
	commands, err := l.screen.Begin(size.Width, size.Height)
	if err != nil {
		return err
	}
	start := hrtime.Now()
	if l.window != nil && l.window.Poll() {
		l.windowClosed = true
		return Quit
	}
	l.profiler.Update(start)
	if commands == nil { // the window is minimised
		l.monitor.Reset()
		l.window.Wait(idleWait)
		return nil
	}
	defer commands.Discard() // so that a failed frame releases its resources
	if err := l.beginFrame(commands, scale, start); err != nil {
		return err
	}
	outcome := l.draw(&l.frame)
	if outcome != nil && !errors.Is(outcome, Quit) {
		return outcome
	}
	if err := l.endFrame(commands, start); err != nil {
		return err
	}
	return outcome
}

// limitFrameRate counts from when a frame was due, so that sleeping too long does not lower the rate.
func (l *loop) limitFrameRate() {
	limit := l.config.FrameCap
	if l.script != nil && l.window != nil { // so that someone who watches sees it at its true speed
		limit = min(cmp.Or(limit, fixedFrameRate), fixedFrameRate)
	}
	if limit > 0 {
		time.Sleep(l.due.Sub(hrtime.Now()))
		period := time.Second / time.Duration(limit)
		l.due = l.due.Add(period)
		if hrtime.Since(l.due) > 0 {
			l.due = hrtime.Now().Add(period)
		}
	}
}

func (l *loop) beginFrame(commands *gpu.Commands, scale float32, now time.Time) error {
	f := &l.frame
	seconds := fixedFrameTime
	if l.frames > 0 && !l.isDeterministic() {
		seconds = now.Sub(l.previous).Seconds()
	}
	l.previous = now
	f.Commands = commands
	f.Screen = l.screen.Image()
	f.Scale = scale
	f.Index = l.frames
	f.Width, f.Height = f.Screen.Size()
	l.clock.tick(f, seconds, &l.events)
	if f.Pressed(l.config.OverlayKey) {
		l.overlay.ShowProfile = !l.overlay.ShowProfile
	}
	if l.recorder != nil {
		l.recorder.Collect(commands)
	}
	l.profiler.BeginFrame(commands, l.overlay.ShowProfile || l.recorder != nil || l.pacing != nil)
	return l.resizeTargets(f.Width, f.Height)
}

func (l *loop) endFrame(commands *gpu.Commands, start time.Time) error {
	if err := l.overlay.Draw(commands, l.frame.Screen, l.frame.Scale, l.profiler); err != nil {
		return err
	}
	if err := l.screen.Submit(); err != nil {
		return err
	}
	cpu := hrtime.Since(start)
	l.frames++
	if l.recorder != nil {
		l.recorder.Submitted(commands, cpu)
	}
	l.profiler.EndFrame(start, cpu)
	if l.pacing != nil {
		l.watchPace(cpu)
	}
	return l.screen.Present()
}

// watchPace judges the GPU by its timestamps, since the time spent waiting for it also holds the wait for the display.
func (l *loop) watchPace(cpu time.Duration) {
	times := l.profiler.History(0)
	tooSlow := l.monitor.Add(pacing.Frame{Elapsed: times.Total, CPU: cpu, GPU: times.GPU - times.Present})
	if tooSlow {
		l.pacing.ReportSlow()
	}
}
