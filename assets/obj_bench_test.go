package assets_test

import (
	"fmt"
	"math"
	"testing"
	"testing/fstest"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// objTerrain has at least so many triangles: with every attribute, or as smooth quads with positions alone.
func objTerrain(triangles int, full bool) fstest.MapFS {
	n, text := int(math.Ceil(math.Sqrt(float64(triangles)/2))), []byte("s 1\n")
	for i := range (n + 1) * (n + 1) {
		u, v := float64(i%(n+1))/float64(n), float64(i/(n+1))/float64(n)
		text = fmt.Appendf(text, "v %f %f %f\n", 100*u, math.Sin(40*u)*math.Cos(30*v), 100*v)
		if full {
			text = fmt.Appendf(text, "vt %f %f\nvn %.4f 0.7071 %.4f\n", u, v, u-0.5, v-0.5)
		}
	}
	for i := range n * n {
		a := 1 + i + i/n
		if b := a + n + 1; full {
			const corners = "f %[1]d/%[1]d/%[1]d %[2]d/%[2]d/%[2]d %[3]d/%[3]d/%[3]d\n"
			text = fmt.Appendf(fmt.Appendf(text, corners, a, b, a+1), corners, a+1, b, b+1)
		} else {
			text = fmt.Appendf(text, "f %d %d %d %d\n", a, b, b+1, a+1)
		}
	}
	return fstest.MapFS{"m.obj": {Data: text}}
}

func TestOBJManyVertices(t *testing.T) {
	for _, full := range []bool{true, false} {
		part := objParts(Must(assets.OBJLoad(objTerrain(2*300*300, full), "m.obj", assets.Limits{}))(t))[0]
		objCheckGeometry(t, part.Geometry)
		objEqual(t, [3]int{len(part.Positions), len(part.Normals), len(part.Indices)}, [3]int{301 * 301, 301 * 301, 6 * 300 * 300})
	}
}

func BenchmarkOBJ(b *testing.B) {
	for _, kind := range []string{"triangles", "smoothQuads"} {
		for _, millions := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/%dM", kind, millions), func(b *testing.B) {
				files := objTerrain(millions*1e6, kind == "triangles")
				b.SetBytes(int64(len(files["m.obj"].Data)))
				b.ReportAllocs()
				for b.Loop() {
					Must(assets.OBJLoad(files, "m.obj", assets.Limits{}))(b)
				}
			})
		}
	}
}
