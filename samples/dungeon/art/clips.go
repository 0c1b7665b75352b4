package art

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

// A pose has each bone's pitch, yaw and roll. A positive pitch swings a limb back, and leans the spine forward.
type pose struct {
	angles [boneCount]vec
	// rise is how far the hips are above their rest.
	rise float32
}

func clips() []*assets.Animation {
	return []*assets.Animation{
		bake("Idle", 2.4, idle),
		bake("Walk", 0.9, gait(0.55)),
		bake("Run", 0.58, gait(1)),
		bake("Jump", 0.5, jump),
		bake("Slash", 1, swing(reach(-1), reach(1))),
		bake("Backhand", 1, swing(reach(1), reach(-1))),
		bake("Chop", 1, swing(overhead(-3, -0.35), overhead(-1.2, 0.6))),
		bake("Hit", 1, keyed(key{0, idle(0)}, key{0.2, recoil()}, key{1, idle(0)})),
		bake("Death", 0.7, keyed(key{0, idle(0)}, key{0.25, recoil()}, key{1, fallen()})),
	}
}

// bake samples a motion, whose time runs from 0 to 1, into keyframes.
func bake(name string, seconds float32, motion func(t float32) pose) *assets.Animation {
	const frames = 32
	channels := make([]assets.Channel, boneCount+1)
	for frame := range frames + 1 {
		t := float32(frame) / frames
		p := motion(t)
		add := func(c *assets.Channel, node int, property assets.Property, values ...float32) {
			*c = assets.Channel{Node: node, Property: property, Times: append(c.Times, t*seconds), Values: append(c.Values, values...)}
		}
		for b, a := range p.angles {
			q := mgl32.AnglesToQuat(a[1], a[0], a[2], mgl32.YXZ)
			add(&channels[b], b, assets.Rotation, q.X(), q.Y(), q.Z(), q.W)
		}
		add(&channels[boneCount], int(hips), assets.Position, 0, bones[hips].rest[1]+p.rise, 0)
	}
	return &assets.Animation{Name: name, Duration: seconds, Channels: channels}
}

type key struct {
	time float32
	pose pose
}

// keyed eases from each key to the next.
func keyed(keys ...key) func(float32) pose {
	return func(t float32) pose {
		p := keys[0].pose
		for i, k := range keys[1:] {
			share := sl.Smoothstep(keys[i].time, k.time, t)
			p.rise = sl.Mix(p.rise, k.pose.rise, share)
			for b := range p.angles {
				p.angles[b] = sl.Mix(p.angles[b], k.pose.angles[b], share)
			}
		}
		return p
	}
}

func idle(t float32) pose {
	breath := sl.Sin(2 * math.Pi * t)
	return pose{rise: -0.02 + 0.006*breath, angles: [boneCount]vec{
		spine: {0.05 + 0.02*breath}, cape: {0.03 * breath}, capeTail: {0.05, 0, 0.04 * breath},
		rightArm: {0.1, -0.3, -0.22}, rightForearm: {-0.75 - 0.04*breath}, rightHand: {1.75},
		leftArm: {0, -0.2, 0.25}, leftForearm: {-0.9 + 0.04*breath},
		rightThigh: {0.02, 0, -0.09}, rightShin: {0.22}, leftThigh: {-0.28, 0, 0.09}, leftShin: {0.3},
	}}
}

// gait is a walk or, with an effort of 1, a run. Both start on the same foot, so they blend.
func gait(effort float32) func(float32) pose {
	return func(t float32) pose {
		phase := 2 * math.Pi * t
		p := idle(0)
		p.rise = effort * (-0.05 + 0.05*(4*effort-3)*-sl.Cos(2*phase))
		p.angles[hips] = vec{0, 0.12 * sl.Sin(phase)}
		p.angles[spine] = vec{0.28 * effort * effort, -0.3 * effort * sl.Sin(phase)}
		p.angles[head] = vec{-0.2 * effort * effort, 0.18 * effort * sl.Sin(phase)}
		p.angles[cape] = vec{0.45*effort*effort + 0.07*sl.Sin(2*phase), 0, 0.1 * sl.Sin(phase)}
		p.angles[capeTail] = vec{0.3*effort + 0.25*effort*sl.Sin(2*phase-1.5)}
		for _, side := range bothSides {
			forward, lifted := -side*sl.Sin(phase), -side*sl.Cos(phase+0.5)
			p.angles[rightThigh.on(side)] = vec{-effort * (0.85*forward + 0.2)}
			p.angles[rightShin.on(side)] = vec{effort * (0.25 + 1.5*max(lifted, 0))}
			p.angles[rightArm.on(side)][0] = 0.65 * effort * forward
			p.angles[rightForearm.on(side)] = vec{-1.1 * effort}
		}
		return p
	}
}

func jump(t float32) pose {
	flutter := sl.Sin(2 * math.Pi * t)
	return pose{angles: [boneCount]vec{
		spine: {0.15}, cape: {0.8 + 0.08*flutter}, capeTail: {0.4 - 0.25*flutter},
		rightArm: {0.3, 0, -0.9}, rightForearm: {-0.7}, rightHand: {1.9}, leftArm: {-0.4, 0, 0.8}, leftForearm: {-0.9},
		rightThigh: {0.35}, rightShin: {1}, leftThigh: {-1.1}, leftShin: {1.3},
	}}
}

// swing winds up, strikes just before half way, and recovers.
func swing(from, to pose) func(float32) pose {
	return keyed(key{0, idle(0)}, key{0.24, from}, key{0.58, to}, key{0.7, to}, key{1, idle(0)})
}

// reach holds the sword out level: to the right for a side of -1, and across the body for 1.
func reach(side float32) pose {
	p := idle(0)
	p.angles[spine] = vec{0.12, 0.85 * side}
	p.angles[head] = vec{0, -0.65 * side}
	p.angles[cape] = vec{0.45, 0, 0.3 * side}
	p.angles[rightArm] = vec{-1.5 - 0.25*side, 1.15*side - 0.25}
	p.angles[rightForearm] = vec{-0.15}
	p.angles[rightHand] = vec{3, 0, 0.3 * side}
	p.angles[leftArm] = vec{0.3, 0, 0.6}
	return p
}

func overhead(arm, lean float32) pose {
	p := idle(0)
	p.angles[spine] = vec{lean, 0.5 * lean}
	p.angles[cape] = vec{0.4}
	p.angles[rightArm] = vec{arm, 0.1}
	p.angles[rightForearm] = vec{min(2*lean, -0.1)}
	p.angles[rightHand] = vec{2.5}
	return p
}

func recoil() pose {
	p := idle(0)
	p.angles[spine] = vec{-0.55, 0.3}
	p.angles[head] = vec{-0.4}
	p.angles[cape] = vec{0.6}
	p.angles[rightArm] = vec{-0.6, 0, -0.9}
	p.angles[leftArm] = vec{-0.6, 0, 0.9}
	return p
}

func fallen() pose {
	p := recoil()
	p.rise = -0.66
	p.angles[hips] = vec{-1.45}
	p.angles[spine] = vec{}
	p.angles[cape] = vec{-0.1}
	p.angles[rightArm] = vec{0, 0, -1.2}
	p.angles[leftArm] = vec{0, 0, 1.2}
	return p
}
