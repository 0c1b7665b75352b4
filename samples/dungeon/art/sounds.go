package art

import (
	"errors"
	"math"

	"github.com/gopxl/beep/v2"

	"github.com/scoria/scoria/engine/sound"
	"github.com/scoria/scoria/shaders/sl"
)

// Sounds are all that the game plays. Fire and Music loop.
type Sounds struct {
	Step, Swing, Hit, Hurt, Crumble, Slam, Grind, Chime, Fire, Music *sound.Clip
}

// NewSounds synthesises them.
func NewSounds() (Sounds, error) {
	var errs []error
	record := func(seconds float64, wave func(t float64) float64) *sound.Clip {
		clip, err := sound.NewClip(sample(seconds, wave), sampleRate)
		errs = append(errs, err)
		return clip
	}
	hiss, rustle, rumble := noise(5000), noise(900), noise(120)
	s := Sounds{
		Step:    record(0.12, func(t float64) float64 { return 0.25 * rustle() * decay(t, 45) }),
		Swing:   record(0.25, func(t float64) float64 { return (0.3*rustle() + 0.06*hiss()) * math.Pow(sine(2, t), 4) }),
		Hit:     record(0.5, func(t float64) float64 { return 0.3*hiss()*decay(t, 40) + 0.2*bell(1250, 14, t) + 0.4*thud(t) }),
		Hurt:    record(0.5, func(t float64) float64 { return 0.5*thud(t) + 0.25*bell(190, 12, t) }),
		Crumble: record(1, func(t float64) float64 { return 0.4 * hiss() * decay(math.Mod(t, 0.07), 90) * decay(t, 5) }),
		Slam:    record(1.5, func(t float64) float64 { return 0.45*thud(t/2) + 0.45*rumble()*decay(t, 4) }),
		Grind:   record(2, func(t float64) float64 { return (0.35*rumble() + 0.1*bell(310, 40, math.Mod(t, 0.11))) * sine(0.25, t) }),
		Chime: record(2, func(t float64) float64 {
			return 0.12 * (bell(587, 3, t) + bell(880, 3, t-0.12) + bell(1175, 3, t-0.24))
		}),
		Fire:  record(3, func(float64) float64 { return 0.06*rumble() + 0.015*math.Pow(hiss(), 7) }),
		Music: record(tuneSeconds, tune),
	}
	return s, errors.Join(errs...)
}

const sampleRate = 24000

// sample streams a function of the time in seconds.
func sample(seconds float64, wave func(t float64) float64) beep.Streamer {
	done := 0
	return beep.Take(int(seconds*sampleRate), beep.StreamerFunc(func(block [][2]float64) (int, bool) {
		for i := range block {
			x := wave(float64(done+i) / sampleRate)
			block[i] = [2]float64{x, x}
		}
		done += len(block)
		return len(block), true
	}))
}

func sine(hertz, t float64) float64 { return math.Sin(2 * math.Pi * hertz * t) }

// decay is an envelope that starts at a time of zero, too softly to click.
func decay(t, rate float64) float64 { return min(max(t*400, 0), 1) * math.Exp(-rate*t) }

func bell(hertz, rate, t float64) float64 {
	return sine(hertz, t)*decay(t, rate) + 0.4*sine(2.76*hertz, t)*decay(t, 2*rate)
}

func thud(t float64) float64 { return sine(7, 1-math.Exp(-22*t)+5*t) * decay(t, 14) }

// noise returns a source of white noise through a low-pass filter, about as loud at any cutoff.
func noise(hertz float64) func() float64 {
	random := sl.NewRand(0, uint32(hertz))
	share := 1 - math.Exp(-2*math.Pi*hertz/sampleRate)
	var level float64
	return func() float64 {
		level += share * (float64(random.Between(-1, 1)) - level)
		return level / math.Sqrt(share)
	}
}

const (
	noteSeconds = 0.5
	tuneSeconds = noteSeconds * float64(len(melody))
)

// melody is in semitones above D: broken chords of D minor, B flat, G minor and A.
var melody = [...]float64{0, 7, 12, 15, 14, 7, 12, 7, -4, 3, 8, 12, 10, 3, 8, 3, -7, 0, 5, 8, 12, 8, 5, 0, -5, 2, 7, 11, 14, 11, 7, 2}

// tune is a harp over a drone. Its last notes ring on into its first, so it loops.
func tune(t float64) float64 {
	const ringing, d3 = 6, 146.875 // a whole number of cycles in a loop
	x := 0.05 * sine(d3/2, t)
	for back := range ringing {
		note := int(t/noteSeconds) - back
		age := t - float64(note)*noteSeconds
		hertz := d3 * math.Exp2(melody[(note+len(melody))%len(melody)]/12)
		x += 0.1 * (sine(hertz, age) + 0.5*sine(2*hertz, age)*math.Exp(-3*age)) * decay(age, 2)
	}
	return x
}
