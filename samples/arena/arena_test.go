package main

import (
	"flag"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/enginetest"
	"github.com/scoria/scoria/engine/sound"
	"github.com/scoria/scoria/internal/test/gputest"
)

var frames = flag.Int("frames", 0, "how many frames the long game has; SCORIA_FULL=1 makes the default 1500")

// play runs the game in a picture so small that a software driver is quick.
func play(t testing.TB, script func(*enginetest.Player, *arena)) {
	var a *arena
	enginetest.Play(t, engine.Config{Width: 32, Height: 18}, func(app *engine.App) error {
		a = newArena(app, true)
		return app.Run(a.frame)
	}, func(p *enginetest.Player) {
		p.Wait(1)
		a.scene.Look.NoShadows = true
		script(p, a)
	})
}

func TestEachWayToPlay(t *testing.T) {
	gputest.Slow(t)
	t.Setenv("SCORIA_VALIDATE", "1")
	play(t, func(p *enginetest.Player, a *arena) {
		press := func(k engine.Key, want screen) {
			p.Tap(k)
			p.Wait(1)
			if a.screen != want {
				t.Fatalf("key %d leads to screen %d, want %d", k, a.screen, want)
			}
		}
		wantShot := func(what string, x, z float32) {
			p.Wait(9)
			if shots := a.match.shots; len(shots) == 0 || groundDirection(shots[len(shots)-1].velocity).Dot(mgl32.Vec3{x, 0, z}) < 0.95 {
				t.Errorf("%s fires no shot towards %v, %v", what, x, z)
			}
		}
		press(engine.GamepadStart, playing)
		p.MoveMouse(mgl32.Vec2{2, 8.6})
		p.Hold(engine.MouseLeft)
		wantShot("the mouse", -1, 0)
		p.Release(engine.MouseLeft)
		p.MoveSticks(mgl32.Vec2{}, mgl32.Vec2{0, -1})
		wantShot("the stick", 0, 1)

		// There is a pillar at 30 degrees from +Z, whose face is 5.15 m away.
		p.MoveSticks(mgl32.Vec2{0.5, -float32(math.Sqrt(0.75))}, mgl32.Vec2{})
		p.Wait(60)
		if math.Abs(float64(groundDirection(a.match.player.Now).Dot(a.match.player.Now))-(5.15-playerRadius)) > 0.05 {
			t.Errorf("the pillar stops the player at %v", a.match.player.Now)
		}
		p.Unplug()
		p.Hold(engine.KeyW)
		press(engine.KeyEscape, paused)
		before := a.match.player.Now
		p.Wait(5)
		if a.match.player.Now != before {
			t.Error("the player moves while the game is paused")
		}
		press(engine.KeyEscape, playing)
		p.Wait(20)
		if a.match.player.Now[2] > before[2]-1 {
			t.Errorf("W takes the player from %v to %v", before, a.match.player.Now)
		}
		press(engine.KeyEscape, paused)
		press(engine.KeyQ, title)
	})
}

type usage struct{ heap, process, gpu float64 }

// measure is in MiB.
func measure(a *arena) usage {
	resident := gputest.Resident()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return usage{float64(stats.HeapAlloc) / (1 << 20), float64(resident) / (1 << 20), float64(a.app.Device.Stats().ReservedBytes) / (1 << 20)}
}

// longGame fights for a while in each life, then stands until it is over, and starts again. It returns each life's score, and the memory after each tenth.
func longGame(t *testing.T) (scores []int, used []usage) {
	play(t, func(p *enginetest.Player, a *arena) {
		keys := [...]engine.Key{engine.KeyD, engine.KeyW, engine.KeyA, engine.KeyS}
		for frame, age := 1, 0; frame <= *frames; frame, age = frame+1, age+1 {
			if a.screen != playing {
				p.Tap(engine.KeyEnter)
				age = 0
			}
			for _, k := range keys {
				p.Release(k)
			}
			if age < 200+300*(len(scores)%5) {
				p.Tap(engine.KeySpace)
				p.Hold(keys[age/40%4])
			}
			was := a.screen
			p.Wait(1)
			if was == playing && a.screen == gameOver {
				scores = append(scores, a.match.score)
			}
			if frame%(*frames/10) == 0 {
				used = append(used, measure(a))
			}
		}
		scores = append(scores, a.match.score)
	})
	return scores, used
}

func TestALongGameRepeatsAndStaysFlat(t *testing.T) {
	if *frames == 0 {
		gputest.NeedFull(t)
		gputest.Replace(t, frames, 1500)
	}
	scores, used := longGame(t)
	t.Logf("scores %v; heap, process and GPU %.1f", scores, used)
	if again, _ := longGame(t); !slices.Equal(again, scores) || len(scores) < 2 || scores[0] == 0 {
		t.Fatalf("the scores are %v, and then %v", scores, again)
	}
	// By half way each screen has been shown, and its shaders built.
	if middle, end := used[len(used)/2], used[len(used)-1]; end.heap > middle.heap+1 || end.process > middle.process+16 || end.gpu > middle.gpu {
		t.Errorf("memory grew from %+v to %+v", middle, end)
	}
}

func TestAToneEndsAndKeepsToItsVolume(t *testing.T) {
	for _, s := range []tone{{seconds: 0.09, from: 1300, to: 350, noise: 0.1, volume: 0.08}, {seconds: 1.8, from: 130, to: 35, noise: 0.75, volume: 0.4}} {
		stream, samples := s.stream(), make([][2]float64, 2*sampleRate)
		n, _ := stream.Stream(samples)
		var peak float64
		for _, x := range samples {
			peak = max(peak, math.Abs(x[0]))
		}
		if _, more := stream.Stream(samples); more || math.Abs(float64(n)/48000-s.seconds) > 1e-3 || peak < s.volume/2 || peak > s.volume {
			t.Errorf("%+v has %d samples, with a peak of %v", s, n, peak)
		}
	}
}

func TestABlastIsHeardOnItsSide(t *testing.T) {
	s := sounds{mixer: new(sound.Mixer)}
	if err := s.load(); err != nil {
		t.Fatal(err)
	}
	s.playAt(s.blast, mgl32.Vec3{-10, 0, -15})
	samples := make([][2]float64, sampleRate)
	s.mixer.Stream(samples)
	var left, right float64
	for _, x := range samples {
		left += x[0] * x[0]
		right += x[1] * x[1]
	}
	if !(left > 2*right && right > 0) {
		t.Errorf("the left ear gets an energy of %v, and the right %v", left, right)
	}
}
