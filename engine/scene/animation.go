package scene

import (
	"errors"
	"fmt"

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
	// Together leaves other clips playing. Where several move one node, it takes their mean; an [AnimationLayer] overrides instead.
	Together bool
}

// A BlendClip is one of the clips of [Node.PlayBlend].
type BlendClip struct {
	Name string
	// Weight is its share of the pose. Weights that add up to more than one are scaled down, and the pose below makes up for less.
	Weight float32
	// Phase is the fraction of a loop by which it is ahead. It is 0.5 for a clip that starts on the other foot.
	Phase float32
}

func (c BlendClip) phaseIn(config PlayConfig) float64 {
	if config.Once {
		return 0
	}
	return float64(c.Phase)
}

var errNotAModel = errors.New("only a node that AddModel returned can play clips")

// baseLayer is nil unless the node is a model's root.
func (n Node) baseLayer() *AnimationLayer {
	if in := n.data().instance; in != nil {
		return &in.base
	}
	return nil
}

// Play starts one of the clips of the model that [Node.AddModel] returned this node for. Each instance has its
// own clock. If the clip is playing already it goes on from where it is, so Play can be called in every frame.
// A config with a NaN or an infinity is an error, and changes nothing.
func (n Node) Play(clip string, config PlayConfig) error { return n.baseLayer().Play(clip, config) }

// PlayBlend is Play for several weighted clips that stay in step, such as a walk and a run. They go through their cycles together, in the
// weighted mean of their durations. Call it in every frame: new weights apply at once, and Fade is for a change of clips. Start is the first clip's.
func (n Node) PlayBlend(config PlayConfig, clips ...BlendClip) error {
	return n.baseLayer().PlayBlend(config, clips...)
}

// SetSpeed changes the speed of a clip that is playing or fading, or of its whole blend. Zero holds it still. The speed lasts until Play is given
// a Speed, or starts the clip after it has been stopped or replaced. One that is NaN or infinite is an error, and changes nothing.
func (n Node) SetSpeed(clip string, speed float32) error { return n.baseLayer().SetSpeed(clip, speed) }

// Stop fades a model's clips out, to its rest pose. Those of added layers go on. A fade that is NaN or infinite counts as zero.
func (n Node) Stop(fade float32) { n.baseLayer().Stop(fade) }

// Playing returns how far a clip has got, in its own seconds, and whether it is still going: not stopped, replaced or at its end.
func (n Node) Playing(clip string) (time float32, going bool) { return n.baseLayer().Playing(clip) }

// Passed is an animation event: it reports whether the last Update took a clip past a time, in its own seconds. That is so
// once in each loop, at any frame rate and in either direction. A clip that has been stopped or replaced passes nothing.
func (n Node) Passed(clip string, time float32) bool { return n.baseLayer().Passed(clip, time) }

// Play is [Node.Play] in this layer.
func (l *AnimationLayer) Play(clip string, config PlayConfig) error {
	clips := []BlendClip{{Name: clip, Weight: 1}}
	if err := l.checkPlay(config, clips); err != nil {
		return err
	}
	l.start(config, clips)
	l.track(clip).inStep = false
	return nil
}

// PlayBlend is [Node.PlayBlend] in this layer.
func (l *AnimationLayer) PlayBlend(config PlayConfig, clips ...BlendClip) error {
	if len(clips) == 0 {
		return errors.New("PlayBlend was given no clips")
	}
	if err := l.checkPlay(config, clips); err != nil {
		return err
	}
	cycle, isUnderWay := l.cycleToJoin(config, clips)
	l.start(config, clips)
	if !isUnderWay {
		first := l.track(clips[0].Name)
		first.phase = clips[0].phaseIn(config)
		cycle = first.cycle()
	}
	for _, c := range clips {
		l.track(c.Name).joinCycle(cycle, c.phaseIn(config))
	}
	return nil
}

func (l *AnimationLayer) checkPlay(config PlayConfig, clips []BlendClip) error {
	for _, c := range clips {
		if err := l.checkClip(c.Name); err != nil {
			return err
		}
		if !finite.All(config.Fade, config.Speed, config.Start) {
			return fmt.Errorf("clip %q: its Fade is %v, Speed %v and Start %v, and all must be finite", c.Name, config.Fade, config.Speed, config.Start)
		}
		if !finite.All(c.Weight, c.Phase) || c.Weight < 0 {
			return fmt.Errorf("clip %q: its Weight is %v and Phase %v; both must be finite, and the Weight not negative", c.Name, c.Weight, c.Phase)
		}
	}
	return nil
}

func (l *AnimationLayer) isUsable() bool {
	return l != nil && l.instance != nil && l.instance.root.Exists()
}

func (l *AnimationLayer) checkClip(name string) error {
	if !l.isUsable() {
		return errNotAModel
	}
	return l.instance.checkClip(name)
}

// SetSpeed is [Node.SetSpeed] in this layer.
func (l *AnimationLayer) SetSpeed(clip string, speed float32) error {
	if err := l.checkClip(clip); err != nil {
		return err
	}
	if !finite.All(speed) {
		return fmt.Errorf("clip %q: its speed is %v, and must be finite", clip, speed)
	}
	named := l.track(clip)
	if named == nil {
		return nil
	}
	named.setSpeed(speed)
	for i := 0; named.inStep && i < len(l.tracks); i++ {
		if t := &l.tracks[i]; t.inStep && t.fadingOut == named.fadingOut {
			t.setSpeed(speed)
		}
	}
	return nil
}

// Stop fades the layer's clips out, to the pose below it.
func (l *AnimationLayer) Stop(fade float32) {
	if !l.isUsable() {
		return
	}
	seconds := secondsOrZero(fade)
	for i := range l.tracks {
		if t := &l.tracks[i]; !t.fadingOut || seconds <= 0 {
			t.fadeOut(seconds)
		}
	}
}

// Playing is [Node.Playing] in this layer.
func (l *AnimationLayer) Playing(clip string) (time float32, going bool) {
	t := l.track(clip)
	if t == nil {
		return 0, false
	}
	time = float32(t.time)
	ended := time >= t.clip.Duration && t.speed >= 0 || time <= 0 && t.speed < 0
	return time, !t.fadingOut && (!t.once || !ended)
}

// Passed is [Node.Passed] in this layer.
func (l *AnimationLayer) Passed(clip string, time float32) bool {
	t := l.track(clip)
	return t != nil && t.passed(float64(time))
}
