package obj

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/finite"
)

// position ignores a fourth number, which is a weight for curves.
func (p *objParser) position() error {
	var v [6]float32
	n, err := p.numbers(v[:], 3)
	if err != nil {
		return p.errorf("%w", err)
	}
	if !finite.All(v[:3]...) {
		p.hasMissingPositions = true
		p.warnOnce("a position is infinite, NaN or too large for 32 bits, so what is drawn with such vertices is left out")
	}
	if n >= 6 && !finite.All(v[3:]...) {
		p.warnOnce("vertex colours that are not finite are ignored")
	} else if n >= 6 {
		if p.colors == nil {
			if err := p.reserve(cap(p.positions), 16); err != nil {
				return err
			}
			p.colors = make([]mgl32.Vec4, cap(p.positions))
		}
		p.colors[len(p.positions)] = mgl32.Vec4{v[3], v[4], v[5], 1}
	}
	p.positions = append(p.positions, mgl32.Vec3(v[:3]))
	return nil
}

// scaleColors brings colours into 0 to 1. Some 3D scanners write them from 0 to 255.
func (p *objParser) scaleColors() {
	white := float32(1)
	for _, c := range p.colors {
		if max(c[0], c[1], c[2]) >= 2 {
			white = 255
		}
	}
	for i := range p.colors {
		for channel, v := range p.colors[i][:3] {
			p.colors[i][channel] = mgl32.Clamp(v/white, 0, 1)
		}
	}
}

func (p *objParser) uv() error {
	var v mgl32.Vec2
	if _, err := p.numbers(v[:], 1); err != nil {
		return p.errorf("%w", err)
	}
	if !finite.All(v[:]...) {
		p.warnOnce("texture coordinates that are not finite are taken as zero")
		v = mgl32.Vec2{}
	}
	p.uvs = append(p.uvs, v)
	return nil
}

// normal accepts zero and NaN, which exporters write for faces with no area.
func (p *objParser) normal() error {
	var v, unit mgl32.Vec3
	if _, err := p.numbers(v[:], 3); err != nil {
		return p.errorf("%w", err)
	}
	if finite.All(v[:]...) {
		unit = normalize(v)
	}
	p.normals = append(p.normals, unit)
	return nil
}

// normalize leaves zero as it is, and cannot overflow.
func normalize(v mgl32.Vec3) mgl32.Vec3 {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 {
		return mgl32.Vec3{}
	}
	return mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}
}
