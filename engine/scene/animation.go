package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/internal/finite"
)

// PlayConfig says how a clip plays. The zero value starts it at once, in place of any others, and loops it.
type PlayConfig struct {
	// Fade is the seconds of the cross-fade from what was playing.
	Fade float32
	// Speed defaults to 1, and can be negative; for one that may reach zero, use [Node.SetSpeed].
	// Start is in the clip's own seconds; backwards, zero is its end.
	Speed, Start float32
	// Once holds the last pose instead of looping. Paused holds the present one.
	Once, Paused bool
	// Restart goes to Start even if the clip is playing, or has played Once.
	Restart bool
	// Together leaves other clips playing. Where several move one node, it takes their mean.
	Together bool
}

// A track is a clip that is playing, or fading.
type track struct {
	name string
	clip *assets.Animation
	// The weight moves by rate each second, between 0 and 1. A float32 would round a slow clip's steps away.
	time, speed, weight, rate float64
	// speedIsSet marks a speed from SetSpeed, which a Play without a Speed leaves alone.
	speedIsSet              bool
	once, paused, fadingOut bool
}

// An animator plays and blends the clips of one model instance.
type animator struct {
	tracks []track
	// trackOf has each one's index, by its name.
	trackOf map[string]int
	// sums has one for each property of each node. sumsInUse lists those that this update has added to.
	sums      []blendSum
	sumsInUse []int
	sample    []float32 // scratch space
}

// Play starts one of the clips of the model that [Node.AddModel] returned this node for. Each instance has its
// own clock. If the clip is playing already it goes on from where it is, so Play can be called in every frame.
// A config with a NaN or an infinity is an error, and changes nothing.
func (n Node) Play(clip string, config PlayConfig) error {
	in, err := n.instanceWithClip(clip)
	if err != nil {
		return err
	}
	if !finite.All(config.Fade, config.Speed, config.Start) {
		return fmt.Errorf("clip %q: its Fade is %v, Speed %v and Start %v, and all must be finite", clip, config.Fade, config.Speed, config.Start)
	}
	t := in.track(clip)
	if t == nil {
		t = in.addTrack(track{name: clip, clip: in.version.animations[clip], fadingOut: true})
	}
	if config.Speed != 0 || t.fadingOut || !t.speedIsSet {
		t.speed = float64(cmp.Or(config.Speed, 1))
		t.speedIsSet = false
	}
	if config.Restart || t.fadingOut && (t.weight == 0 || t.once) {
		t.time = float64(config.Start)
		if t.speed < 0 && config.Start == 0 {
			t.time = float64(t.clip.Duration)
		}
	}
	if !config.Together {
		in.fadeOutOthers(t, float64(config.Fade))
	}
	t.once = config.Once
	t.paused = config.Paused
	if t.fadingOut {
		t.fadeTo(1, float64(config.Fade))
	}
	return nil
}

// SetSpeed changes the speed of a clip that is playing or fading. Zero holds it still. The speed lasts until Play is given
// a Speed, or starts the clip after it has been stopped or replaced. One that is NaN or infinite is an error, and changes nothing.
func (n Node) SetSpeed(clip string, speed float32) error {
	in, err := n.instanceWithClip(clip)
	if err != nil {
		return err
	}
	if !finite.All(speed) {
		return fmt.Errorf("clip %q: its speed is %v, and must be finite", clip, speed)
	}
	if t := in.track(clip); t != nil {
		t.speed = float64(speed)
		t.speedIsSet = true
	}
	return nil
}

func (n Node) instanceWithClip(clip string) (*modelInstance, error) {
	in := n.data().instance
	if in == nil {
		return nil, errors.New("only a node that AddModel returned can play clips")
	}
	if in.version.animations[clip] == nil {
		names := in.version.clips
		return nil, fmt.Errorf("the model has no clip %q; it has %q", clip, names[:min(len(names), maxNamesListed)])
	}
	return in, nil
}

func (a *animator) track(name string) *track {
	i, found := a.trackOf[name]
	if !found {
		return nil
	}
	return &a.tracks[i]
}

func (a *animator) addTrack(t track) *track {
	if a.trackOf == nil {
		a.trackOf = map[string]int{}
	}
	a.trackOf[t.name] = len(a.tracks)
	a.tracks = append(a.tracks, t)
	return &a.tracks[len(a.tracks)-1]
}

func (a *animator) dropTracks(drop func(track) bool) {
	before := len(a.tracks)
	a.tracks = slices.DeleteFunc(a.tracks, drop)
	if len(a.tracks) == before {
		return
	}
	clear(a.trackOf)
	for i := range a.tracks {
		a.trackOf[a.tracks[i].name] = i
	}
}

// fadeOutOthers has all fades end together, so that weights which added up to one still do.
func (a *animator) fadeOutOthers(kept *track, seconds float64) {
	for i := range a.tracks {
		if other := &a.tracks[i]; other != kept && (kept.fadingOut || !other.fadingOut) {
			other.fadeTo(0, seconds)
		}
	}
}

func (t *track) fadeTo(weight, seconds float64) {
	t.fadingOut = weight == 0
	t.rate = (weight - t.weight) / max(seconds, 1e-6)
	if seconds <= 0 {
		t.weight = weight
	}
}

// Stop fades all of a model's clips out, to its rest pose. A fade that is NaN or infinite counts as zero.
func (n Node) Stop(fade float32) {
	in := n.data().instance
	if in == nil {
		return
	}
	seconds := secondsOrZero(fade)
	for i := range in.tracks {
		if t := &in.tracks[i]; !t.fadingOut || seconds <= 0 {
			t.fadeTo(0, seconds)
		}
	}
}

// Playing returns how far a clip has got, in its own seconds, and whether it is still going: not stopped, replaced or at its end.
func (n Node) Playing(clip string) (time float32, going bool) {
	in := n.data().instance
	if in == nil {
		return 0, false
	}
	t := in.track(clip)
	if t == nil {
		return 0, false
	}
	time = float32(t.time)
	ended := time >= t.clip.Duration && t.speed >= 0 || time <= 0 && t.speed < 0
	return time, !t.fadingOut && (!t.once || !ended)
}

// rebindClips carries the tracks over to a new version, by their names.
func (a *animator) rebindClips(v *modelVersion) {
	a.sums = nil
	a.sumsInUse = nil
	for i := range a.tracks {
		a.tracks[i].clip = v.animations[a.tracks[i].name]
	}
	a.dropTracks(func(t track) bool { return t.clip == nil })
}

func (t *track) advance(dt float64) {
	t.weight = min(max(t.weight+t.rate*dt, 0), 1)
	if !t.paused {
		t.time += dt * t.speed
	}
	if length := float64(t.clip.Duration); t.once || t.paused || length == 0 {
		t.time = min(max(t.time, 0), length)
	} else {
		t.time = wrapTime(t.time, length)
	}
}
