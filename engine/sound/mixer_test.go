package sound_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/gopxl/beep/v2"

	"github.com/scoria/scoria/engine/sound"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// tone lasts a tenth of a second, with an amplitude of 1/4.
func tone(t *testing.T, hertz float64) *sound.Clip {
	const rate = 44100
	var done int
	return Must(sound.NewClip(beep.StreamerFunc(func(block [][2]float64) (n int, more bool) {
		for ; n < len(block) && done < rate/10; n++ {
			x := math.Cos(2*math.Pi*hertz*float64(done)/rate) / 4
			block[n] = [2]float64{x, x}
			done++
		}
		return n, n > 0
	}), rate))(t)
}

var looped = sound.PlayConfig{Loop: true}

// settled passes over the ramps.
func settled(m *sound.Mixer) [][2]float64 {
	mix(m, 0.01)
	return mix(m, 0.1)
}

func TestVoicesAddUpByTheirGroups(t *testing.T) {
	var m sound.Mixer
	var music sound.Group
	m.Play(tone(t, 300), sound.PlayConfig{Loop: true, Group: &music})
	effect := m.Play(tone(t, 500), sound.PlayConfig{Loop: true, Volume: 2, Pitch: 1.5})
	want := func(what string, ofMusic, ofEffect float64) {
		block := settled(&m)
		wantNear(t, "the music "+what, amplitude(block, left, 300), ofMusic, 1e-3)
		wantNear(t, "the effect "+what, amplitude(block, right, 750), ofEffect, 1e-3)
	}
	want("at first", 0.25, 0.5)
	music.SetVolume(0.4)
	m.Master.SetVolume(0.5)
	want("turned down", 0.05, 0.25)
	nan := float32(math.NaN())
	music.SetVolume(nan)
	effect.SetVolume(nan)
	effect.SetPitch(nan)
	effect.SetPosition(mgl32.Vec3{nan})
	want("after NaN", 0.05, 0.25)
	music.SetPaused(true)
	effect.SetVolume(0)
	want("paused or at zero", 0, 0)
}

func TestAVoiceTakesItsTimeButForAPause(t *testing.T) {
	var m sound.Mixer
	voice := m.Play(tone(t, 300), sound.PlayConfig{Pitch: 0.5})
	mix(&m, 0.1)
	m.Master.SetPaused(true)
	mix(&m, 1)
	m.Master.SetPaused(false)
	mix(&m, 0.09)
	if !voice.Playing() {
		t.Error("it has ended early")
	}
	mix(&m, 0.011)
	next := m.Play(tone(t, 300), looped)
	voice.Stop(0)
	mix(&m, 0.1)
	if voice.Playing() || !next.Playing() {
		t.Errorf("it is playing: %v, and the voice that has its slot: %v", voice.Playing(), next.Playing())
	}
}

func TestFadesAreEvenAndNothingClicks(t *testing.T) {
	var m sound.Mixer
	voice := m.Play(tone(t, 0), sound.PlayConfig{Loop: true, FadeIn: 0.4})
	all := mix(&m, 0.5)
	wantNear(t, "a quarter of the way in", all[4800][left], 0.25/4, 1e-3)
	for _, change := range []func(){
		func() { voice.SetVolume(0.2) },
		func() { m.Master.SetPaused(true) },
		func() { m.Master.SetPaused(false) },
		func() { voice.SetPosition(mgl32.Vec3{3, 0, 0}) },
		func() { voice.Stop(0) },
	} {
		change()
		all = append(all, mix(&m, 0.02)...)
	}
	for i := 1; i < len(all); i++ {
		wantNear(t, "a step", all[i][left]-all[i-1][left], 0, 0.002)
	}
	if voice.Playing() {
		t.Error("it has not stopped")
	}
}

func TestAPositionIsHeardFromTheListener(t *testing.T) {
	var m sound.Mixer
	voice := m.PlayAt(tone(t, 300), mgl32.Vec3{0, 0, -20}, looped)
	hear := func() (l, r float64) {
		block := settled(&m)
		return amplitude(block, left, 300), amplitude(block, right, 300)
	}
	l, r := hear()
	wantNear(t, "at four radii ahead, the left", l, 0.25/4, 1e-4)
	wantNear(t, "and the right", r, 0.25/4, 1e-4)
	// A quarter turn to the left leaves it on the right.
	m.SetListener(mgl32.Vec3{0, 0, -10}, mgl32.QuatRotate(math.Pi/2, mgl32.Vec3{0, 1, 0}))
	l, r = hear()
	wantNear(t, "at two radii, the root of the mean power", math.Hypot(l, r)/math.Sqrt2, 0.25/2, 1e-4)
	if r < 4*l {
		t.Errorf("the left has %v, and the right %v", l, r)
	}
	voice.SetPosition(mgl32.Vec3{0, 0, -10})
	l, _ = hear()
	wantNear(t, "at the listener", l, 0.25, 1e-4)
}

func TestACrowdOfVoicesNeitherClipsNorStopsTheMusic(t *testing.T) {
	var m sound.Mixer
	music, shot := m.Play(tone(t, 300), sound.PlayConfig{Loop: true, Volume: 0.01}), tone(t, 500)
	var last sound.Voice
	for range 1000 {
		last = m.Play(shot, sound.PlayConfig{})
	}
	block := mix(&m, 0.05)
	for _, sample := range block {
		wantNear(t, "a sample", sample[left], 0, 1)
	}
	wantNear(t, "the third harmonic, which clipping would give", amplitude(block, left, 1500), 0, 0.01)
	if !music.Playing() || !last.Playing() {
		t.Errorf("the music plays: %v, and the last shot: %v", music.Playing(), last.Playing())
	}
	if n := testing.AllocsPerRun(3, func() {
		m.PlayAt(shot, mgl32.Vec3{}, sound.PlayConfig{}).SetVolume(1)
		m.Stream(block)
	}); n > 0 {
		t.Errorf("playing allocates %v times", n)
	}
}

func TestVoicesEndWithOrWithoutADevice(t *testing.T) {
	m := sound.Open()
	m.Master.SetVolume(0)
	shot, music := m.Play(tone(t, 300), sound.PlayConfig{}), m.Play(tone(t, 300), looped)
	Eventually(t, "the shot to end", func() bool { return !shot.Playing() })
	Check(t, m.Close())
	if music.Playing() || m.Play(tone(t, 300), looped).Playing() {
		t.Error("a closed mixer plays")
	}
}
