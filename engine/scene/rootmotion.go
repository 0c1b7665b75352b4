package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene/internal/geom"
)

// RootMotionConfig says what is taken out of a model's clips, so that the game can move the whole model by it.
type RootMotionConfig struct {
	// Bone is the one that travels, usually the root or the hips. Its horizontal motion is taken. With no name, nothing is.
	Bone string
	// Vertical also takes its motion along +Y, and Turns its rotation about +Y.
	Vertical, Turns bool
}

// SetRootMotion has the clips of the node that AddModel returned play on the spot. [Node.RootMotion] then returns what was taken out.
func (n Node) SetRootMotion(config RootMotionConfig) error {
	in := n.data().instance
	if in == nil {
		return errNotAModel
	}
	if config.Bone != "" {
		if err := in.version.checkBone(config.Bone); err != nil {
			return err
		}
	}
	in.rootMotion.config = config
	in.rootMotion.rebind(in.version)
	return nil
}

// RootMotion returns how far the clips travelled in the last Update, in world space as the node is turned and scaled now,
// and by how many radians they turned about +Y. Apply the motion first, with [Character.Move] or SetPosition, and then the turn.
func (n Node) RootMotion() (motion mgl32.Vec3, turn float32) {
	in := n.data().instance
	if in == nil {
		return motion, 0
	}
	matrix, step := n.Matrix().Mat3(), in.rootMotion.step
	if matrix.Det() < 0 {
		step.yaw = -step.yaw
	}
	return matrix.Mul3x1(step.offset.Vec3()), float32(step.yaw)
}

// A travel is a turn about +Y and then a translation, in the model's space.
type travel struct {
	offset geom.Vec
	yaw    float64
}

func turnedBy(yaw float64, v geom.Vec) geom.Vec {
	sin, cos := math.Sincos(yaw)
	return geom.Vec{X: cos*v.X + sin*v.Z, Y: v.Y, Z: cos*v.Z - sin*v.X}
}

// then goes on by another, from where it ends and as it then faces.
func (a travel) then(b travel) travel {
	return travel{offset: a.offset.Add(turnedBy(a.yaw, b.offset)), yaw: math.Remainder(a.yaw+b.yaw, 2*math.Pi)}
}

func (a travel) inverse() travel {
	return travel{offset: turnedBy(-a.yaw, a.offset).Mul(-1), yaw: -a.yaw}
}

// repeated takes a whole number of times, by squaring. A negative one goes backwards.
func (a travel) repeated(times float64) (all travel) {
	if times < 0 {
		a = a.inverse()
	}
	for left := math.Abs(times); left >= 1; left = math.Floor(left / 2) {
		if math.Mod(left, 2) == 1 {
			all = all.then(a)
		}
		a = a.then(a)
	}
	return all
}

func (a travel) plus(b travel, weight float64) travel {
	return travel{offset: a.offset.Add(b.offset.Mul(weight)), yaw: a.yaw + b.yaw*weight}
}

// A rootMotion takes a bone's travel out of clips.
type rootMotion struct {
	config RootMotionConfig
	// bone is the model's index, or -1.
	bone int
	rest assets.Transform
	// toModel is from the space of the bone's parent at rest, and up is the model's +Y in that space.
	toModel, fromModel geom.Affine
	up                 mgl32.Vec3
	// step is the travel in the last update.
	step travel
}

func (r *rootMotion) rebind(v *modelVersion) {
	r.bone = v.bone(r.config.Bone)
	if r.bone < 0 {
		return
	}
	r.rest = orIdentity(v.Nodes[r.bone].Transform)
	matrix := mgl32.Ident4()
	for above := v.parents[r.bone]; above >= 0; above = v.parents[above] {
		matrix = orIdentity(v.Nodes[above].Transform).Matrix().Mul4(matrix)
	}
	r.toModel = geom.AffineOf(matrix)
	inverse, ok := r.toModel.Inverse()
	if !ok { // it is scaled to nothing
		r.bone = -1
		return
	}
	r.fromModel = inverse
	r.up = inverse.Direction(geom.Vec{Y: 1}).Unit().Vec3()
	if matrix.Det() < 0 {
		r.up = r.up.Mul(-1) // a mirror reverses turns
	}
}

// A rootPath is the channels of a clip that move the bone. Either can be nil.
type rootPath struct {
	*rootMotion
	position, rotation *assets.Channel
}

func (r *rootMotion) pathIn(clip *assets.Animation) (p rootPath, found bool) {
	p.rootMotion = r
	for i := range clip.Channels {
		switch c := &clip.Channels[i]; {
		case c.Node == r.bone && c.Property == assets.Position:
			p.position = c
		case c.Node == r.bone && c.Property == assets.Rotation && r.config.Turns:
			p.rotation = c
		}
	}
	return p, p.position != nil || p.rotation != nil
}

// taken returns the part of a vector in the model's space that is root motion.
func (r *rootMotion) taken(v geom.Vec) geom.Vec {
	if !r.config.Vertical {
		v.Y = 0
	}
	return v
}

func (p *rootPath) positionAt(time float64) geom.Vec {
	position := p.rest.Position
	if p.position != nil {
		p.position.Sample(float32(time), position[:])
	}
	return p.toModel.Point(geom.FromVec3(position))
}

// yawAt returns the twist about +Y of the bone's rotation since the first frame.
func (p *rootPath) yawAt(time float64) float64 {
	if p.rotation == nil {
		return 0
	}
	var first, now mgl32.Vec4
	p.rotation.Sample(0, first[:])
	p.rotation.Sample(float32(time), now[:])
	since := now.Quat().Mul(first.Quat().Conjugate())
	return 2 * math.Atan2(float64(since.V.Dot(p.up)), float64(since.W))
}

// travelAt returns what takes the bone from its place in the first frame to that at a time.
func (p *rootPath) travelAt(time float64) travel {
	yaw := p.yawAt(time)
	return travel{offset: p.taken(p.positionAt(time).Sub(turnedBy(yaw, p.positionAt(0)))), yaw: yaw}
}

func (p *rootPath) travelOver(s span, duration float64) travel {
	step := p.travelAt(s.from).inverse()
	if s.loops != 0 {
		step = step.then(p.travelAt(duration).repeated(s.loops))
	}
	return step.then(p.travelAt(s.to))
}

// pin takes the travel out of a sample of one of the bone's channels.
func (r *rootMotion) pin(c *assets.Channel, time float64, sample []float32) {
	switch {
	case c.Property == assets.Position:
		p := rootPath{rootMotion: r, position: c}
		now := p.positionAt(time)
		pinned := r.fromModel.Point(now.Sub(r.taken(now.Sub(p.positionAt(0))))).Vec3()
		copy(sample, pinned[:])
	case c.Property == assets.Rotation && r.config.Turns:
		p := rootPath{rootMotion: r, rotation: c}
		putQuat(sample, mgl32.QuatRotate(float32(-p.yawAt(time)), r.up).Mul(quatOf(sample)))
	}
}

// addLayer blends a layer's travel into the step, as its poses are blended.
func (r *rootMotion) addLayer(l *AnimationLayer) {
	if r.bone < 0 || l.config.Additive || !l.moves(r.bone) {
		return
	}
	var sum travel
	total := 0.0
	for i := range l.tracks {
		t := &l.tracks[i]
		if path, found := r.pathIn(t.clip); found {
			sum = sum.plus(path.travelOver(t.last, t.duration()), t.weight)
			total += t.weight
		}
	}
	scale := float64(l.weight) / max(total, 1)
	r.step = travel{}.plus(r.step, 1-total*scale).plus(sum, scale)
}
