package scene_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// reportEach gives the time of one of n steps in each turn, so that a single turn is enough. Allocations are for a whole turn.
func reportEach(b *testing.B, n int) {
	b.ReportAllocs()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1e6*b.Elapsed().Seconds()/float64(b.N*n), "µs-each")
}

// benchQueries asks at random places of a level that is 600 m across, and lies about Y = 0.
func benchQueries(b *testing.B, s *scene.Scene) {
	began := time.Now()
	s.Overlap(nil, grey(0), 2, 0)
	first := time.Since(began)
	r := sl.NewRand(1, 2)
	resting := make([]mgl32.Vec3, 1<<14)
	for i := range resting {
		at := scatter(&r, 290)
		resting[i], _ = s.Slide(mgl32.Vec3{at[0], 9, at[2]}, 0.5, down.Mul(11), 0)
	}
	var hits []scene.Hit
	run := func(name string, query func(at mgl32.Vec3)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, at := range resting {
					query(at)
				}
			}
			reportEach(b, len(resting))
			b.ReportMetric(1e3*first.Seconds(), "first-query-ms")
		})
	}
	run("cast", func(at mgl32.Vec3) {
		s.Cast(lit.Ray{Origin: at.Add(mgl32.Vec3{-30, 10, -20}), Direction: mgl32.Vec3{3, -1, 2}}, scene.CastConfig{})
	})
	run("sweep", func(at mgl32.Vec3) { s.Sweep(at.Add(grey(2)), 0.5, grey(-3), 0) })
	run("overlap", func(at mgl32.Vec3) { hits = s.Overlap(hits[:0], at, 1, 0) })
	run("slide", func(at mgl32.Vec3) { s.Slide(at, 0.5, mgl32.Vec3{0.08, -0.01, 0.03}, 0) })
	run("character", func(at mgl32.Vec3) {
		c := scene.Character{Position: at.Sub(mgl32.Vec3{1: 0.5}), Radius: 0.5}
		c.Move(s, mgl32.Vec3{0.08, -0.01, 0.03})
	})
}

func BenchmarkMillionTriangles(b *testing.B) {
	d := OpenForBench(b)
	hills := assets.Plane(600, 600, 708)
	for i, p := range hills.Positions {
		hills.Positions[i][1] = float32(math.Sin(float64(p[0])/3) * math.Cos(float64(p[2])/4))
	}
	s := Must(scene.New(d, lit.Config{}))(b)
	s.Root().AddMesh(Must(lit.NewMesh(d, hills))(b), nil)
	benchQueries(b, s)
}

func BenchmarkHundredThousandNodes(b *testing.B) {
	d := OpenForBench(b)
	r := sl.NewRand(3, 4)
	s := Must(scene.New(d, lit.Config{}))(b)
	box := Must(lit.NewMesh(d, assets.Box(1.8, 1, 1.8)))(b)
	nodes := make([]scene.Node, 100_000)
	for i := range nodes {
		nodes[i] = s.Root().AddMesh(box, nil).SetPosition(mgl32.Vec3{1.9*float32(i%316) - 300, chance(&r), 1.9*float32(i/316) - 300})
	}
	b.Run("moving all unasked", func(b *testing.B) {
		for b.Loop() {
			for _, n := range nodes {
				n.SetPosition(n.Position())
			}
		}
	})
	benchQueries(b, s)
	frame := func(name string, change func(n *scene.Node)) {
		b.Run(name, func(b *testing.B) {
			const frames = 1000
			for b.Loop() {
				for range frames {
					for i := range 200 {
						change(&nodes[499*i])
					}
					s.Cast(lit.Ray{Origin: grey(9), Direction: down}, scene.CastConfig{})
				}
			}
			reportEach(b, frames)
		})
	}
	frame("200 move and a cast", func(n *scene.Node) { n.SetPosition(n.Position().Add(scatter(&r, 0.2))) })
	frame("200 are replaced and a cast", func(n *scene.Node) {
		at := scatter(&r, 300)
		n.Remove()
		*n = s.Root().AddMesh(box, nil).SetPosition(mgl32.Vec3{at[0], 1, at[2]})
	})
}
