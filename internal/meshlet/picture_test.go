package meshlet

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scoria/scoria/assets"
)

// A picture is an orthographic view of a ball of radius pictureExtent. Each sample has its coverage, and its red
// premultiplied by that.
type picture []mgl64.Vec2

const pictureExtent, pictureSize = 1.4, 192

// rasterise draws front faces with a depth test. It uses none of the package's geometry.
func rasterise(g *assets.Geometry, triangles [][3]uint32, view mgl64.Mat3) picture {
	samples := make(picture, pictureSize*pictureSize)
	depths := slices.Repeat([]float64{math.Inf(-1)}, len(samples))
	project := func(p mgl64.Vec3) mgl64.Vec3 {
		return view.Mul3x1(p).Add(mgl64.Vec3{pictureExtent, pictureExtent, 0}).Mul(pictureSize / (2 * pictureExtent))
	}
	side := func(a, b *mgl64.Vec3, x, y float64) float64 { return (b[0]-a[0])*(y-a[1]) - (b[1]-a[1])*(x-a[0]) }
	for _, t := range triangles {
		a, b, c := cornersOf(g, t)
		a, b, c = project(a), project(b), project(c)
		area := side(&a, &b, c[0], c[1])
		if area <= 0 {
			continue
		}
		reds := wide(mgl32.Vec3{g.Colors[t[0]][0], g.Colors[t[1]][0], g.Colors[t[2]][0]})
		bounds := boxRound([3]mgl64.Vec3{a, b, c})
		for row := max(0, int(bounds.low[1])); row <= min(pictureSize-1, int(bounds.high[1])); row++ {
			for column := max(0, int(bounds.low[0])); column <= min(pictureSize-1, int(bounds.high[0])); column++ {
				x, y := float64(column)+0.5, float64(row)+0.5
				weights := mgl64.Vec3{side(&b, &c, x, y), side(&c, &a, x, y), side(&a, &b, x, y)}.Mul(1 / area)
				depth := weights.Dot(mgl64.Vec3{a[2], b[2], c[2]})
				at := row*pictureSize + column
				if min(weights[0], weights[1], weights[2]) >= 0 && depth > depths[at] {
					depths[at] = depth
					samples[at] = mgl64.Vec2{1, weights.Dot(reds)}
				}
			}
		}
	}
	return samples
}

// blocks returns the means of squares of samples.
func (p picture) blocks(side int) []mgl64.Vec2 {
	across := (pictureSize + side - 1) / side
	means := make([]mgl64.Vec2, across*across)
	for at, sample := range p {
		block := at/pictureSize/side*across + at%pictureSize/side
		means[block] = means[block].Add(sample.Mul(1 / float64(side*side)))
	}
	return means
}

// A pictureDifference compares a cut with the original, in blocks of 4x4 pixels.
type pictureDifference struct {
	// rms and worst are of coverage and colour, in the blocks where either picture has anything.
	rms, worst float64
	// meanRed is the change in the colour of all that is covered.
	meanRed float64
}

func comparePictures(g *assets.Geometry, triangles [][3]uint32, originals []picture, pixel float64) (d pictureDifference) {
	side := int(math.Round(4 * pixel * pictureSize / (2 * pictureExtent)))
	var wantSum, gotSum mgl64.Vec2
	var squares, count float64
	for i, view := range axisViews() {
		got := rasterise(g, triangles, view).blocks(side)
		for block, want := range originals[i].blocks(side) {
			if want[0] == 0 && got[block][0] == 0 {
				continue
			}
			change := got[block].Sub(want)
			difference := max(math.Abs(change[0]), math.Abs(change[1]))
			d.worst = max(d.worst, difference)
			squares += difference * difference
			count++
			wantSum = wantSum.Add(want)
			gotSum = gotSum.Add(got[block])
		}
	}
	d.rms = math.Sqrt(squares / count)
	d.meanRed = math.Abs(gotSum[1]/gotSum[0] - wantSum[1]/wantSum[0])
	return d
}

// autumn is redder outside and above, as a crown is, with some noise.
func autumn(from *assets.Geometry) *assets.Geometry {
	g := *from
	return painted(&g, func(_ int, p mgl32.Vec3) float32 { return 0.1 + 0.5*p.Len() + 0.2*p[1] + 0.1*sin(9*p[0]) })
}

// The renderer allows an error of about half a pixel in the middle of the picture.
const pixelsPerError = 0.5

// Each cut is drawn as large as the renderer would draw it. Blocks on the outline hold its silhouette.
func TestFoliageKeepsItsPicture(t *testing.T) {
	var shapes []shape
	for _, s := range foliage {
		shapes = append(shapes, newShape(s.name, autumn(s.geometry)))
	}
	forEach(t, shapes, func(t *testing.T, g *assets.Geometry, h *Hierarchy) {
		var originals []picture
		for _, view := range axisViews() {
			originals = append(originals, rasterise(g, triples(g.Indices), view))
		}
		for _, allowed := range errorSteps(h, 1.4) {
			// Finer pixels than the samples cannot be judged.
			pixel := max(float64(allowed)/pixelsPerError, 2*pictureExtent/pictureSize)
			triangles := uniformCut(h, allowed)
			d := comparePictures(g, triangles, originals, pixel)
			// The mean colour of a handful of triangles is that of a few pixels, which the blocks have judged.
			tinted := d.meanRed > 0.03 && len(triangles) >= 64
			if d.rms > 0.1 || d.worst > 0.35 || tinted {
				t.Errorf("at an error of %g, %d triangles differ from the original by %+.3v", allowed, len(triangles), d)
			}
		}
	})
}

// Each layer of leaves takes its own triangles, and this canopy is about four deep. Half of them face away, and a cut may
// have twice as many as its error needs, since each level halves the last.
func TestFoliageNeedsFewTriangles(t *testing.T) {
	g := canopy(10_000, 12)
	h := build(t, g)
	for allowed := float32(0.03); allowed < 0.15; allowed *= 1.2 {
		pixel := allowed / pixelsPerError
		pixels := math.Pi / (pixel * pixel)
		if perPixel := float32(len(uniformCut(h, allowed))) / pixels; perPixel > 4.5 {
			t.Errorf("an error of %g takes %.1f triangles a pixel", allowed, perPixel)
		}
	}
}
