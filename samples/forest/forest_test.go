package main

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/enginetest"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestModelsHaveAboutTheTrianglesAskedFor(t *testing.T) {
	const want = 100_000
	for k := range kinds {
		if got := len(kinds[k].model(want).Indices) / 3; got < 0.9*want || got > 1.1*want {
			t.Errorf("kind %d has %d triangles, want about %d", k, got, want)
		}
	}
}

func TestScatterPlacesTheCountAndLeavesTheFlightClear(t *testing.T) {
	for _, count := range []int{1, 500, 10_000} {
		land := newTerrain(count, 20_000)
		instances := scatter(land, count)
		placed := 0
		for _, ofKind := range instances {
			placed += len(ofKind)
		}
		if placed != count {
			t.Errorf("placed %d of %d", placed, count)
		}
		for step := range 4 * flightSeconds {
			eye := flightCamera(land, float64(step)/4).Position
			for _, trees := range instances[:rock] {
				for _, tree := range trees {
					offset := eye.Sub(tree.Position)
					if offset[1] < 24*tree.Scale[1] && (mgl32.Vec2{offset[0], offset[2]}).Len() < 6*tree.Scale[0] {
						t.Fatalf("with a count of %d, the camera at %v is in the tree at %v", count, eye, tree.Position)
					}
				}
			}
		}
	}
}

func TestCShowsTheClusters(t *testing.T) {
	NeedFull(t)
	*triangles = 1_000
	enginetest.Play(t, engine.Config{Width: 64, Height: 36, Count: 30}, run, func(p *enginetest.Player) {
		picture := func() *image.NRGBA {
			p.Wait(1)
			return Must(p.App.Picture())(t)
		}
		p.Tap(engine.KeySpace) // to hold the camera still
		before := picture()
		p.Tap(engine.KeyC)
		after := picture()
		changed := 0
		for i, level := range before.Pix {
			if max(level, after.Pix[i])-min(level, after.Pix[i]) > 20 {
				changed++
			}
		}
		if changed < len(before.Pix)/10 {
			t.Errorf("only %d of %d channels changed", changed, len(before.Pix))
		}
	})
}
