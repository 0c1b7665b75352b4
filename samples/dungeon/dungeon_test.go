package main

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/enginetest"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/engine/sound"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/samples/dungeon/art"
	"github.com/scoria/scoria/shaders/sl"
)

// A player has the controls of a game whose scene is not drawn, which would take a software driver minutes.
type player struct {
	*enginetest.Player
	*game
	t *testing.T
	// watch is called after each frame.
	watch func()
}

func play(t *testing.T, settingsPath, heroFile string, script func(*player)) {
	Slow(t)
	p := &player{t: t, watch: func() {}}
	enginetest.Play(t, engine.Config{Width: 64, Height: 36}, func(app *engine.App) (err error) {
		p.game, err = newGame(app, new(sound.Mixer), settingsFile(settingsPath), heroFile)
		if err != nil {
			return err
		}
		return app.Run(func(f *engine.Frame) error {
			defer p.watch()
			defer p.ui.Render(f.Commands, f.Screen)
			return p.update(f)
		})
	}, func(controls *enginetest.Player) {
		p.Player = controls
		p.Wait(2)
		script(p)
	})
}

// press taps keys in turn, and checks the screen that they lead to.
func (p *player) press(want screen, keys ...engine.Key) {
	p.t.Helper()
	for _, key := range keys {
		p.Tap(key)
		p.Wait(3)
	}
	if p.screen != want {
		p.t.Fatalf("%v lead to the screen %q, want %q", keys, p.screen, want)
	}
}

// until waits for at most ten seconds of the game's time.
func (p *player) until(what string, happened func() bool) {
	p.t.Helper()
	for frame := 0; !happened(); frame++ {
		if frame == 600 {
			p.t.Fatalf("waited in vain for %s; the hero is at %v", what, p.hero.position())
		}
		p.Wait(1)
	}
}

func TestTheDemoWins(t *testing.T) {
	play(t, "", "", func(p *player) {
		var frames, runningAttacks, riding, kills, allocating int
		var memory runtime.MemStats
		wasAlive := make([]bool, len(p.enemies))
		p.watch = func() {
			frames++
			if frames > 2*60*60 {
				t.Fatalf("after two minutes the hero is at %v, in stage %d", p.hero.position(), p.stage)
			}
			if p.hero.attacking() && horizontal(p.hero.velocity).Len() > 3 {
				runningAttacks++
			}
			if p.hero.moved.Carried.Y() > 0 {
				riding++
			}
			for i, e := range p.enemies {
				if wasAlive[i] && !e.alive() {
					kills++
				}
				wasAlive[i] = e.alive()
			}
			before := memory.Mallocs
			runtime.ReadMemStats(&memory)
			if memory.Mallocs > before {
				allocating++
			}
		}
		playDemo(p.Script, p.game)
		t.Logf("%d of %d frames allocate", allocating, frames)
		// The lift takes 4.5 s. Lists grow in a few frames, since nothing is drawn to empty them.
		if kills != 19 || !p.enemiesGone() || runningAttacks < 60 || riding < 265 || riding > 275 || allocating > frames/20 {
			t.Errorf("it killed %d; of %d frames it attacked on the run in %d, rode the lift in %d, and allocated in %d", kills, frames, runningAttacks, riding, allocating)
		}
	})
}

const (
	enter, escape = engine.KeyEnter, engine.KeyEscape
	down, right   = engine.KeyDown, engine.KeyRight
)

func TestMenusSettingsAndMishaps(t *testing.T) {
	const damaged = `{"Language": "tlh"}`
	path := filepath.Join(t.TempDir(), "settings.json")
	Check(t, os.WriteFile(path, []byte(damaged), 0o644))
	play(t, path, "", func(p *player) {
		p.press(fileProblem)
		if !strings.Contains(p.problem.cause, `there is no language "tlh"`) {
			t.Errorf("the message is %q", p.problem.cause)
		}
		p.press(title, enter)
		p.press(settingsMenu, down, enter)
		p.press(settingsMenu, down, right, down, down, engine.KeyLeft)
		p.press(keysMenu, down, down, enter)
		p.press(keysMenu, down, down, down, down, enter, engine.KeyJ) // for jumping, in place of attacking
		p.press(fileProblem, escape, right, escape)
		if text := string(Must(os.ReadFile(path))(t)); text != damaged {
			t.Fatalf("the damaged file has become %q, unasked", text)
		}
		p.press(title, down, enter)
		saved := Must(settingsFile(path).Load())(t)
		if saved.Language != "ar" || saved.Quality != lit.Low || saved.Music >= 0.6 || slices.Contains(saved.Controls.Attack, engine.KeyJ) {
			t.Errorf("it saved %+v", saved)
		}
		if !p.ui.RightToLeft || p.audio.music.Volume() >= 0.36 {
			t.Error("the settings have not taken effect")
		}

		p.press(playing, enter)
		p.press(playing, engine.KeySpace)
		if !p.hero.moved.OnFloor {
			t.Error("the old key still jumps")
		}
		p.press(playing, engine.KeyJ)
		p.Focus(false)
		p.Wait(2)
		height := p.hero.position().Y()
		p.Wait(60)
		p.press(paused)
		if height < 0.2 || p.hero.position().Y() != height {
			t.Errorf("in a paused jump the hero goes from a height of %v to %v", height, p.hero.position().Y())
		}
		p.Focus(true)
		p.press(playing, escape)
		mishaps(p)
	})
}

// mishaps walks into a shut gate and into the lava, and then stands still in a fight.
func mishaps(p *player) {
	p.stage = 1
	p.fighting = false
	p.hero.body.Position = mgl32.Vec3{0, art.GalleryLevel, -31}
	p.Hold(engine.KeyW)
	p.Wait(40)
	if z := p.hero.position().Z(); z < -32.5 || z > -31.9 {
		p.t.Errorf("the gate at -32.5 stops the hero at %v", z)
	}
	p.stage = 2
	p.restart()
	p.until("a burn", func() bool { return p.hero.health == heroHealth-1 })
	p.Release(engine.KeyW)
	if got := p.hero.position(); got != stages[2].checkpoint {
		p.t.Errorf("after the lava the hero is at %v", got)
	}
	p.hero.body.Position = mgl32.Vec3{0, art.GalleryLevel, -48}
	p.hero.health = 1
	p.until("defeat", func() bool { return p.screen == defeat })
	p.Wait(2)
	p.press(playing, enter)
	if p.hero.health != heroHealth || p.stage != 2 || !p.enemiesGone() {
		p.t.Errorf("the hero tries again in stage %d, with a health of %d", p.stage, p.hero.health)
	}
}

func TestARealCharacterClimbsRealStairs(t *testing.T) {
	folder := filepath.Join(Corpus(t), "game")
	play(t, "", filepath.Join(folder, "Barbarian.glb"), func(p *player) {
		stairs := Must(scene.LoadModel(p.device, os.DirFS(folder), "stairs_wide.glb", assets.Limits{}))(t)
		WantError(t, Err(newRig(stairs)), "a character needs a clip")
		p.scene.Root().AddModel(stairs).SetPosition(mgl32.Vec3{0, art.YardLevel, -75})
		foot := Must(p.hero.model.Find("foot.l"))(t)
		p.press(playing, enter)
		p.stage = len(stages) // so that nobody is in the way

		climb := func(from mgl32.Vec3, toZ, rise float32) {
			p.hero.spawn(from, p.hero.heading, heroHealth)
			p.Hold(engine.KeyW)
			p.Wait(2)
			var inAir int
			var ahead, behind float32
			p.until("the top", func() bool {
				if !p.hero.moved.OnFloor {
					inAir++
				}
				stride := p.hero.to(foot.WorldPosition()).Dot(p.hero.forward())
				ahead, behind = max(ahead, stride), min(behind, stride)
				return p.hero.position().Z() < toZ
			})
			p.Release(engine.KeyW)
			if got := p.hero.position().Y() - from.Y(); sl.Abs(got-rise) > 0.02 || inAir > 0 || ahead < 0.1 || behind > -0.1 {
				t.Errorf("it climbs %v m of %v, is in the air for %d frames, and its foot swings from %v to %v", got, rise, inAir, behind, ahead)
			}
		}
		climb(mgl32.Vec3{0, art.YardLevel, -68}, -74.75, 4)
		climb(mgl32.Vec3{0, 0, -22}, -31, art.GalleryLevel)
	})
}

func TestSoundsAreHeardAndDoNotClip(t *testing.T) {
	s := Must(art.NewSounds())(t)
	for i, clip := range []*sound.Clip{s.Step, s.Swing, s.Hit, s.Hurt, s.Crumble, s.Slam, s.Grind, s.Chime, s.Fire, s.Music} {
		var mixer sound.Mixer
		mixer.Play(clip, sound.PlayConfig{Volume: 0.5}) // below the limiter
		samples := make([][2]float64, sound.SampleRate.N(clip.Duration()))
		mixer.Stream(samples)
		var peak float64
		for _, x := range samples {
			peak = max(peak, 2*x[0], -2*x[0])
		}
		if peak < 0.05 || peak > 0.98 {
			t.Errorf("sound %d peaks at %v", i, peak)
		}
	}
}
