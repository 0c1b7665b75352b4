package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/scoria/scoria/assets"
)

// A track is a clip that is playing, or fading. Its numbers have 64 bits, since a float32 would round a slow clip's steps away.
type track struct {
	name        string
	clip        *assets.Animation
	time, speed float64
	// The weight reaches its goal in fadeLeft seconds, at a constant rate.
	weight, goal, fadeLeft float64
	// inStep marks one of a blend, and phase is its BlendClip's.
	inStep bool
	phase  float64
	// last is what the last update played.
	last span
	// speedIsSet marks a speed from SetSpeed, which a Play without a Speed leaves alone.
	speedIsSet              bool
	once, paused, fadingOut bool
	// isNamed marks those that the present call of start was given.
	isNamed bool
}

// A span is a stretch of a clip's time. Its loops count the times that it went past the end, and are negative backwards.
type span struct {
	from, to, loops float64
	once, fadingOut bool
}

// A trackList is the clips of one layer.
type trackList struct {
	tracks []track
	// trackOf has each one's index, by its name.
	trackOf map[string]int
}

func (l *AnimationLayer) track(name string) *track {
	if !l.isUsable() {
		return nil
	}
	i, found := l.trackOf[name]
	if !found {
		return nil
	}
	return &l.tracks[i]
}

func (l *trackList) addTrack(t track) *track {
	if l.trackOf == nil {
		l.trackOf = map[string]int{}
	}
	l.trackOf[t.name] = len(l.tracks)
	l.tracks = append(l.tracks, t)
	return &l.tracks[len(l.tracks)-1]
}

func (l *trackList) dropTracks(drop func(track) bool) {
	before := len(l.tracks)
	l.tracks = slices.DeleteFunc(l.tracks, drop)
	if len(l.tracks) == before {
		return
	}
	clear(l.trackOf)
	for i := range l.tracks {
		l.trackOf[l.tracks[i].name] = i
	}
}

// start gives some clips their weights. If that changes which clips play, it starts
// all fades anew, so that they end together and weights which added up to one still do.
func (l *AnimationLayer) start(config PlayConfig, clips []BlendClip) {
	changed := false
	total := 0.0
	for _, c := range clips {
		t := l.track(c.Name)
		if t == nil {
			t = l.addTrack(track{name: c.Name, clip: l.instance.clip(c.Name), fadingOut: true})
		}
		changed = changed || t.fadingOut
		t.configure(config)
		t.isNamed = true
		t.goal = 0
		total += float64(c.Weight)
	}
	if !config.Together {
		changed = changed || slices.ContainsFunc(l.tracks, func(t track) bool { return !t.isNamed && !t.fadingOut })
		for i := range l.tracks {
			if t := &l.tracks[i]; changed && !t.isNamed {
				t.fadeOut(float64(config.Fade))
			}
		}
	}
	for _, c := range clips {
		t := l.track(c.Name)
		t.isNamed = false
		t.goal += float64(c.Weight) / max(total, 1)
		if changed {
			t.fadeLeft = float64(config.Fade)
		}
		t.fade(0)
	}
}

func (t *track) configure(config PlayConfig) {
	if config.Speed != 0 || t.fadingOut || !t.speedIsSet {
		t.speed = float64(cmp.Or(config.Speed, 1))
		t.speedIsSet = false
	}
	if t.restarts(config) {
		t.time = float64(config.Start)
		if t.speed < 0 && config.Start == 0 {
			t.time = t.duration()
		}
	}
	t.once = config.Once
	t.paused = config.Paused
	t.fadingOut = false
}

func (t *track) restarts(config PlayConfig) bool {
	return config.Restart || t.fadingOut && (t.weight == 0 || t.once)
}

func (t *track) duration() float64 { return float64(t.clip.Duration) }

func (t *track) setSpeed(speed float32) {
	t.speed = float64(speed)
	t.speedIsSet = true
}

func (t *track) fadeOut(seconds float64) {
	t.fadingOut = true
	t.goal = 0
	t.fadeLeft = seconds
	t.fade(0)
}

func (t *track) fade(dt float64) {
	if t.fadeLeft <= max(dt, 0) {
		t.weight = t.goal
		t.fadeLeft = 0
		return
	}
	t.weight = min(max(t.weight+(t.goal-t.weight)*dt/t.fadeLeft, 0), 1)
	t.fadeLeft -= dt
}

// cycleToJoin returns how far a blend is through its cycle: as far as its heaviest clip that is playing already, or else as the loop that it replaces.
func (l *AnimationLayer) cycleToJoin(config PlayConfig, clips []BlendClip) (cycle float64, found bool) {
	heaviest := -1.0
	for _, c := range clips {
		t := l.track(c.Name)
		if t == nil || t.duration() == 0 || t.restarts(config) || t.weight <= heaviest {
			continue
		}
		heaviest = t.weight
		cycle = t.time/t.duration() - c.phaseIn(config)
		if t.inStep {
			cycle = t.cycle()
		}
	}
	if heaviest >= 0 || config.Once || config.Restart {
		return cycle, heaviest >= 0
	}
	for i := range l.tracks {
		if t := &l.tracks[i]; t.inStep && t.duration() > 0 && !t.once && !t.fadingOut {
			return t.cycle(), true
		}
	}
	return 0, false
}

func (t *track) cycle() float64 {
	if t.duration() == 0 {
		return 0
	}
	return t.time/t.duration() - t.phase
}

func (t *track) joinCycle(cycle, phase float64) {
	t.inStep = true
	t.phase = phase
	// One that is in step is left alone, or rounding could take it back over an event.
	if off := cycle - t.cycle(); math.Abs(off) > 1e-9 && (t.once || math.Abs(math.Remainder(off, 1)) > 1e-9) {
		t.time = t.duration() * (cycle + phase)
	}
}

func (l *trackList) advance(dt float64) {
	// A blend's speed and duration are weighted means. The least weight decides them while all are zero.
	const leastWeight = 1e-12
	var speeds, durations float64
	for i := range l.tracks {
		t := &l.tracks[i]
		t.fade(dt)
		if t.inStep && t.duration() > 0 {
			speeds += max(t.weight, leastWeight) * t.speed
			durations += max(t.weight, leastWeight) * t.duration()
		}
	}
	for i := range l.tracks {
		switch t := &l.tracks[i]; {
		case t.paused || t.duration() == 0:
			t.advance(0)
		case t.inStep:
			t.advance(dt * speeds / durations * t.duration())
		default:
			t.advance(dt * t.speed)
		}
	}
}

func (t *track) advance(seconds float64) {
	length := t.duration()
	t.last = span{once: t.once, fadingOut: t.fadingOut}
	if t.once || t.paused || length == 0 {
		t.last.from = min(max(t.time, 0), length)
		t.time = min(max(t.time+seconds, 0), length)
		t.last.to = t.time
		return
	}
	t.last.from = t.time
	if t.time < 0 || t.time > length { // from a Start or a Phase
		t.last.from = wrapTime(t.time, length)
	}
	t.time = wrapTime(t.last.from+seconds, length)
	t.last.to = t.time
	t.last.loops = math.Round((t.last.from + seconds - t.time) / length)
}

// passed counts a time at the start of the last span and not at its end, unless the clip stops there.
func (t *track) passed(time float64) bool {
	s, length := t.last, t.duration()
	travel := s.to - s.from + s.loops*length
	if s.fadingOut || travel == 0 || !(time >= 0 && time <= length) {
		return false
	}
	if s.once && time == s.to && (time == 0 || time == length) {
		return true
	}
	direction := math.Copysign(1, travel)
	isBehind := func(now float64) float64 {
		if (now-time)*direction > 0 {
			return 1
		}
		return 0
	}
	return s.loops*direction+isBehind(s.to)-isBehind(s.from) > 0
}
