package pipeline_test

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/pipeline/testdata/library"
	"github.com/scoria/scoria/shaders/sl"
)

// The tests edit a copy of this file.

const (
	amount     = 1
	totalCount = 4 // the host uses this one too
)

type running struct{ Sum, Spare uint32 }

type totals struct{ All gpu.Buffer[running] }

func addUp(t sl.Thread, a totals) {
	for i := 0; i < totalCount; i++ {
		for range 3 {
			a.All.At(i).Spare = uint32(t.X)
		}
		a.All.At(i).Sum += library.Scaled(amount)
	}
}

func cover(v sl.Vertex, _ totals) (mgl32.Vec4, mgl32.Vec2) { return v.FullScreen() }

func shade(_ sl.Fragment, uv mgl32.Vec2, _ totals) (red float32) {
	for red < 0.6 {
		red += 0.25 + 0*uv[0]
	}
	return red
}
