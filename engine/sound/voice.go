package sound

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A voice is a slot of a mixer. It is free if it has no clip.
type voice struct {
	clip                  *Clip
	group                 *Group
	play                  uint64
	loops, isPositioned   bool
	position              mgl32.Vec3
	volume, pitch, radius float32

	// cursor is in the clip's samples.
	cursor float64
	// gains are those of the two ears. They follow their targets over rampSeconds, since a step would click.
	gains [2]float64
	// envelope runs from 0 to 1 for a fade, by a step at each sample.
	envelope, envelopeStep float64
}

const (
	rampSeconds = 0.005
	maxPitch    = 64
)

// stepOver returns what each sample adds to go from 0 to 1 in some seconds.
func stepOver(seconds float32) float64 { return 1 / (float64(seconds) * float64(SampleRate)) }

// mattersLess orders the slots for a new voice to take: free ones, then those that end by themselves, then the quieter, then the older.
func (v *voice) mattersLess(other *voice) bool {
	loudness, otherLoudness := v.gains[0]+v.gains[1], other.gains[0]+other.gains[1]
	switch {
	case v.clip == nil || other.clip == nil:
		return other.clip != nil
	case v.loops != other.loops:
		return other.loops
	case loudness != otherLoudness:
		return loudness < otherLoudness
	}
	return v.play < other.play
}

func (v *voice) isHeld(master *Group) bool {
	return v.pitch == 0 || master.paused.Load() || v.group != nil && v.group.paused.Load()
}

func (v *voice) targetGains(master *Group, l listener) [2]float64 {
	gain := float64(v.volume) * float64(master.Volume())
	if v.group != nil {
		gain *= float64(v.group.Volume())
	}
	switch {
	case v.isHeld(master):
		return [2]float64{}
	case !v.isPositioned:
		return [2]float64{gain, gain}
	}
	offset := v.position.Sub(l.position)
	distance := float64(offset.Len())
	if math.IsInf(distance, 0) {
		return [2]float64{}
	}
	gain *= min(float64(v.radius)/distance, 1)
	// The pan has constant power. It leaves the far ear a little, and goes to the middle as the voice passes through the head.
	const widest, headRadius = 0.9, 0.3
	toRight := l.rotation.Rotate(mgl32.Vec3{1, 0, 0})
	pan := widest * float64(offset.Dot(toRight)) / max(distance, headRadius)
	return [2]float64{gain * math.Sqrt(1-pan), gain * math.Sqrt(1+pan)}
}

// mix adds the voice to a block, and frees its slot at its end.
func (v *voice) mix(block [][2]float64, master *Group, l listener) {
	target, isHeld := v.targetGains(master, l), v.isHeld(master)
	length := float64(len(v.clip.samples))
	speed := float64(v.pitch) * float64(v.clip.rate) / float64(SampleRate)
	ramp := stepOver(rampSeconds) * max(1, target[0], target[1], v.gains[0], v.gains[1])
	for i := range block {
		isSilent := isHeld && v.gains == [2]float64{}
		isStopping := v.envelopeStep < 0
		if v.cursor >= length || isStopping && (v.envelope == 0 || isSilent) {
			*v = voice{}
			return
		}
		if isSilent {
			return
		}
		sample := v.clip.at(v.cursor, v.loops)
		if v.isPositioned {
			mono := (sample[0] + sample[1]) / 2
			sample = [2]float64{mono, mono}
		}
		for ear := range sample {
			v.gains[ear] = min(max(target[ear], v.gains[ear]-ramp), v.gains[ear]+ramp)
			block[i][ear] += sample[ear] * v.gains[ear] * v.envelope
		}
		v.envelope = min(max(v.envelope+v.envelopeStep, 0), 1)
		v.cursor += speed
		if v.loops && v.cursor >= length {
			v.cursor = math.Mod(v.cursor, length)
		}
	}
}

// at interpolates the four samples round a cursor, by a Catmull-Rom spline.
func (c *Clip) at(cursor float64, loops bool) (sample [2]float64) {
	whole, n := int(cursor), len(c.samples)
	t := cursor - float64(whole)
	weights := [4]float64{t * (t*(2-t) - 1), t*t*(3*t-5) + 2, t * (t*(4-3*t) + 1), t * t * (t - 1)}
	for tap, weight := range weights {
		i := whole - 1 + tap
		if i < 0 || i >= n {
			if !loops {
				continue
			}
			i = (i + n) % n
		}
		sample[0] += weight * float64(c.samples[i][0]) / (2 * fullScale)
		sample[1] += weight * float64(c.samples[i][1]) / (2 * fullScale)
	}
	return sample
}
