package wavefront

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// position passes over a fourth number, which is a weight for curves.
func (p *objParser) position() error {
	var v [6]float32
	n, err := p.finiteNumbers(v[:], 3)
	if err != nil {
		return err
	}
	if n >= 6 {
		if p.Colors == nil {
			if err := p.reserve(cap(p.Positions), 16); err != nil {
				return err
			}
			p.Colors = make([]mgl32.Vec4, cap(p.Positions))
		}
		p.Colors[len(p.Positions)] = mgl32.Vec4{v[3], v[4], v[5], 1}
	}
	p.Positions = append(p.Positions, mgl32.Vec3(v[:3]))
	return nil
}

// scaleColors brings colours into 0 to 1. Some scanners write them from 0 to 255.
func (p *objParser) scaleColors() {
	white := float32(1)
	for _, c := range p.Colors {
		if max(c[0], c[1], c[2]) >= 2 {
			white = 255
		}
	}
	for i := range p.Colors {
		for channel, v := range p.Colors[i][:3] {
			p.Colors[i][channel] = mgl32.Clamp(v/white, 0, 1)
		}
	}
}

func (p *objParser) uv() error {
	var v mgl32.Vec2
	_, err := p.numbers(v[:], 1)
	if !finite(v[:]...) {
		p.warnOnce("texture coordinates that are not finite are taken as zero")
		v = mgl32.Vec2{}
	}
	p.UVs = append(p.UVs, v)
	return err
}

// normal accepts zero and NaN, which exporters write for faces with no area.
func (p *objParser) normal() error {
	var v, unit mgl32.Vec3
	_, err := p.numbers(v[:], 3)
	if finite(v[:]...) {
		unit = normalize(v)
	}
	p.Normals = append(p.Normals, unit)
	return err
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
