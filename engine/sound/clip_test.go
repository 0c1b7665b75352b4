package sound_test

import (
	"math"
	"math/cmplx"
	"os"
	"testing"

	"github.com/gopxl/beep/v2"

	"github.com/scoria/scoria/engine/sound"
	. "github.com/scoria/scoria/internal/test/gputest"
)

var files = os.DirFS("testdata")

const left, right = 0, 1

func mix(m *sound.Mixer, seconds float64) [][2]float64 {
	block := make([][2]float64, int(seconds*float64(sound.SampleRate)))
	m.Stream(block)
	return block
}

// amplitude returns that of one frequency, by a Fourier transform. The block must hold whole cycles of it.
func amplitude(block [][2]float64, ear int, hertz float64) float64 {
	var sum complex128
	for i, sample := range block {
		sum += cmplx.Rect(sample[ear], 2*math.Pi*hertz*float64(i)/float64(sound.SampleRate))
	}
	return 2 * cmplx.Abs(sum) / float64(len(block))
}

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestEveryEncodingOfWAVGivesItsTones(t *testing.T) {
	for _, name := range []string{"u8", "s16le", "s24le", "s32le", "f32le", "f64le", "piped", "mono"} {
		var m sound.Mixer
		m.Play(Must(sound.Load(files, name+".wav"))(t), sound.PlayConfig{Loop: true})
		for i, got := range mix(&m, 0.05) {
			phase := 2 * math.Pi * float64(i) / float64(sound.SampleRate)
			want := [2]float64{0.5 * math.Sin(400*phase), 0.25 * math.Sin(1000*phase)}
			if name == "mono" {
				want[right] = want[left]
			}
			if math.Abs(got[left]-want[left])+math.Abs(got[right]-want[right]) > 0.02 {
				t.Fatalf("%s: sample %d is %v, want %v", name, i, got, want)
			}
		}
	}
}

func TestCompressedFilesGiveTheirTones(t *testing.T) {
	for name, padding := range map[string]float64{"tones.ogg": 0.0001, "tones.mp3": 0.08} {
		var m sound.Mixer
		clip := Must(sound.Load(files, name))(t)
		wantNear(t, name+"'s length", clip.Duration().Seconds(), 0.2, padding)
		m.Play(clip, sound.PlayConfig{})
		middle := mix(&m, 0.18)[3840:]
		wantNear(t, name+"'s left tone", amplitude(middle, left, 400), 0.5, 0.03)
		wantNear(t, name+"'s right tone", amplitude(middle, right, 1000), 0.25, 0.02)
		wantNear(t, name+"'s left tone on the right", amplitude(middle, right, 400), 0, 0.01)
	}
}

func TestFilesThatCannotPlayAreRefusedByTheirCause(t *testing.T) {
	for name, cause := range map[string]string{
		"mulaw.wav": "PCM", "surround.wav": "6 channels", "surround.ogg": "6 channels", "opus.ogg": "Opus", "README.md": "not a WAV", "none.wav": "no such file",
	} {
		WantError(t, Err(sound.Load(files, name)), name, cause)
	}
	whole := string(Must(os.ReadFile("testdata/s16le.wav"))(t))
	WantError(t, Err(sound.Load(Files("a", whole[:100]), "a")), "cut short")
	ogg := string(Must(os.ReadFile("testdata/tones.ogg"))(t))
	WantError(t, Err(sound.Load(Files("a", ogg[:len(ogg)-20]), "a")), "cut short")
	WantError(t, Err(sound.NewClip(beep.StreamerFunc(nil), 0)), "0 Hz")
}

func FuzzSound(f *testing.F) {
	for _, name := range []string{"s24le.wav", "f32le.wav", "tones.ogg", "tones.mp3"} {
		f.Add(string(Must(os.ReadFile("testdata/" + name))(f)))
	}
	f.Fuzz(func(t *testing.T, data string) {
		clip, err := sound.Load(Files("a", data), "a")
		if (clip == nil) == (err == nil) {
			t.Fatalf("it gives %v and %v", clip, err)
		}
		var m sound.Mixer
		m.Play(clip, sound.PlayConfig{Loop: true})
		for _, sample := range mix(&m, 0.01) {
			wantNear(t, "a sample", sample[left], 0, 1)
		}
	})
}
