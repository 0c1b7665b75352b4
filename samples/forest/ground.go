package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

func addGround(d *gpu.Device, s *scene.Scene, land *terrain) error {
	mesh, err1 := lit.NewMesh(d, land.geometry())
	ground, err2 := lit.NewShader(d, shaders.Stages(GroundVertex, GroundFragment))
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	ground.Inputs.ValleySize = land.size
	s.Root().AddMesh(mesh, &lit.Material{Shader: ground})
	return nil
}

// Ground is the inputs of the material.
type Ground struct {
	lit.Inputs
	ValleySize float32
}

// GroundVertex moves nothing, so the terrain keeps its levels of detail.
func GroundVertex(v lit.Attributes, g Ground) (mgl32.Vec4, lit.Varyings) {
	return lit.Place(v, g.Inputs, nil)
}

// GroundFragment colours the terrain by its height and slope, and adds crags that are finer than the mesh.
func GroundFragment(f sl.Fragment, v lit.Varyings, g Ground) mgl32.Vec4 {
	return lit.Shade(f, v, g.Inputs, func(s *lit.Surface) {
		var (
			gravel = mgl32.Vec3{0.2, 0.17, 0.12}
			moss   = mgl32.Vec3{0.06, 0.085, 0.014}
			meadow = mgl32.Vec3{0.13, 0.11, 0.025}
			cliff  = mgl32.Vec3{0.065, 0.07, 0.08}
			snow   = mgl32.Vec3{0.7, 0.74, 0.82}
		)
		p := s.Position.Mul(1 / g.ValleySize)
		q := mgl32.Vec3{90 * p[0], 45 * p[1], 90 * p[2]}
		patches := sl.FractalNoise(q, 5)
		height := p[1] + 0.025*patches
		crags := mgl32.Vec3{sl.FractalNoise(sl.Offset(q, 17), 5), 0, patches}
		s.Normal = s.Normal.Add(crags.Mul(2.4 * sl.Smoothstep(0.5*treeLine, 1.5*treeLine, height))).Normalize()

		// Tufts fade out before they are smaller than a pixel.
		tufts := sl.FractalNoise(s.Position.Mul(2), 4) * sl.Exp(-2*sl.Fwidth(s.Position).Len())
		color := sl.Mix(moss, meadow, sl.Smoothstep(-0.2, 1, height/treeLine+1.5*tufts))
		color = sl.Mix(gravel, color, sl.Smoothstep(0, 0.25, s.Position[1]+0.4*tufts))
		bare := max(1-sl.Smoothstep(0.66, 0.76, s.Normal[1]), sl.Smoothstep(1.2*treeLine, 1.6*treeLine, height))
		color = sl.Mix(color, cliff, bare).Mul(1 + 0.8*patches + tufts)
		aboveSnowLine := height + 0.16*(s.Normal[1]-0.75) - snowLine
		edge := 0.002 + 0.7*sl.Fwidth(aboveSnowLine)
		s.Color = sl.Mix(color, snow, sl.Smoothstep(-edge, edge, aboveSnowLine)).Vec4(1)
	})
}
