package lit

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders/sl"
)

type listing struct {
	part      particles.Part
	toView    mgl32.Mat4
	distances sl.Buffer[float32]
	order     sl.Buffer[uint32]
	draw      sl.Buffer[render.DrawArgs]
	sorts     bool
}

// listBillboards sizes their draw, and gives each the key that it is sorted by.
func listBillboards(t sl.Thread, in listing) {
	used := *in.part.Used.At(0)
	if t.X == 0 {
		*in.draw.At(0) = render.DrawArgs{Vertices: 6 * used, Instances: 1}
	}
	if in.sorts && t.X < int(used) {
		p, _ := in.part.At(t.X)
		*in.distances.At(t.X), *in.order.At(t.X) = -in.toView.Row(2).Dot(p.Position.Vec4(1)), uint32(t.X)
	}
}

type billboarding struct {
	part               particles.Part
	order              sl.Buffer[uint32]
	toView, projection mgl32.Mat4
	// scale is the system's node's. A pixel is pixelSize metres wide where the projection divides by one.
	scale, pixelSize                   float32
	texture, depth                     sl.Image
	textured, sorts                    bool
	columns, rows                      int
	frameRate, stretch, softness, spin float32
	fogColor                           mgl32.Vec3
	fogDensity                         float32
}

type billboard struct {
	// corner runs from -1 to 1, with +Y at the top of the texture.
	corner          mgl32.Vec2
	color           mgl32.Vec4 `gpu:"flat"`
	distance, frame float32    `gpu:"flat"`
}

func billboardVertex(v sl.Vertex, in billboarding) (mgl32.Vec4, billboard) {
	slot, corner := v.Index/6, uint32(v.Index%6)
	if in.sorts {
		slot = int(*in.order.At(slot))
	}
	p, alive := in.part.At(slot)
	if !alive {
		return mgl32.Vec4{0, 0, -1, 1}, billboard{}
	}
	centre, random := in.toView.Mul4x1(p.Position.Vec4(1)), sl.NewRand(0, p.Seed)
	b := billboard{corner: mgl32.Vec2{float32(uint32(0b110010)>>corner&1)*2 - 1, float32(uint32(0b101100)>>corner&1)*2 - 1}, distance: -centre[2]}

	// One that is under two pixels wide would flicker, so it is drawn that wide and fainter.
	width := sl.Max(p.Size*in.scale, 0)
	drawn := sl.Max(sl.Max(width, 2*in.pixelSize*in.projection.Row(3).Dot(centre)), 1e-9)
	up, trail := mgl32.Vec2{0, 1}, float32(0)
	if in.stretch != 0 {
		velocity := in.toView.Mul4x1(p.Velocity.Vec4(0))
		seen := velocity.Vec2().Add(centre.Vec2().Mul(-in.projection[11] * velocity[2] / sl.Max(b.distance, 1e-6))).Mul(in.stretch)
		if trail = seen.Len(); trail > 1e-9 {
			up = seen.Mul(1 / trail)
		}
	} else if in.spin != 0 {
		up = sl.Rotate(up, random.Between(-math.Pi, math.Pi)+random.Between(-in.spin, in.spin)*p.Age)
	}
	offset := mgl32.Vec2{up[1], -up[0]}.Mul(b.corner[0] * drawn / 2).Add(up.Mul((b.corner[1]*(drawn+trail) - trail) / 2))

	clarity := sl.Exp(-in.fogDensity * sl.Max(b.distance, 0))
	light, opacity := p.Color.Vec3().Mul(clarity), sl.Clamp(p.Color[3], 0, 1)*width/drawn*(width+trail)/(drawn+trail)
	if in.sorts {
		light = light.Add(in.fogColor.Mul(1 - clarity))
	}
	if b.color, b.frame = light.Vec4(opacity), p.Age*in.frameRate; in.frameRate == 0 {
		b.frame = p.Age / p.Life * float32(in.columns*in.rows-1)
	}
	return in.projection.Mul4x1(centre.Add(offset.Vec4(0, 0))), b
}

func (in billboarding) texel(frame int, corner mgl32.Vec2) mgl32.Vec4 {
	cell := mgl32.Vec2{float32(frame % in.columns), float32(frame / in.columns % in.rows)}
	uv := cell.Add(mgl32.Vec2{0.5 + corner[0]/2, 0.5 - corner[1]/2})
	c := in.texture.Sample(sl.Div(uv, mgl32.Vec2{float32(in.columns), float32(in.rows)}))
	return c.Vec3().Mul(c[3]).Vec4(c[3])
}

// billboardFragment does its own depth test, since it fades out as it nears what is behind it.
func billboardFragment(f sl.Fragment, b billboard, in billboarding) mgl32.Vec4 {
	inside := sl.Max(1-b.corner.LenSqr(), 0)
	c := sl.Splat[mgl32.Vec4](inside * inside)
	if in.textured {
		c = in.texel(int(int32(b.frame)), b.corner)
	}
	if in.columns*in.rows > 1 {
		c = sl.Mix(c, in.texel(int(int32(b.frame))+1, b.corner), sl.Fract(b.frame))
	}
	depth, m := sl.Max(in.depth.Load(int(int32(f.Pixel[0])), int(int32(f.Pixel[1])))[0], 1e-20), in.projection
	behind := (m[14] - depth*m[15]) / (m[10] - depth*m[11])
	c = sl.Mul(c, b.color.Vec3().Vec4(1)).Mul(b.color[3] * saturate((behind-b.distance)/sl.Max(in.softness, 1e-6)))
	if !in.sorts {
		c[3] = 0
	}
	return sl.Clamp(c, 0, brightest)
}
