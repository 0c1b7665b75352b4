package tangent_test

import (
	"encoding/binary"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/tangent"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func normalMapped(transform mgl32.Mat3) *assets.Material {
	return &assets.Material{NormalMap: assets.Map{Picture: new(image.NRGBA), Transform: transform}}
}

func generate(limit int64, parts ...assets.Part) ([]assets.Part, error) {
	m := &assets.Model{Nodes: []assets.Node{{}, {Mesh: &assets.Mesh{Parts: parts}}}}
	return parts, tangent.Generate(loader.New(nil, loader.Limits{Bytes: limit}), m)
}

func withTangents(t testing.TB, g *assets.Geometry) *assets.Geometry {
	return Must(generate(0, assets.Part{Geometry: g, Material: normalMapped(mgl32.Ident3())}))(t)[0].Geometry
}

type vertex struct {
	Position, Normal mgl32.Vec3
	UV               mgl32.Vec2
}

type referenceCorner struct {
	Vertex  vertex
	Tangent mgl32.Vec4
}

func geometryOf(corners []referenceCorner, isIndexed bool) *assets.Geometry {
	g := &assets.Geometry{}
	indices := map[vertex]uint32{}
	for _, c := range corners {
		if _, known := indices[c.Vertex]; !known || !isIndexed {
			indices[c.Vertex] = uint32(len(g.Positions))
			g.Positions = append(g.Positions, c.Vertex.Position)
			g.Normals = append(g.Normals, c.Vertex.Normal)
			g.UVs[0] = append(g.UVs[0], c.Vertex.UV)
		}
		g.Indices = append(g.Indices, indices[c.Vertex])
	}
	return g
}

func TestMatchesMikkTSpace(t *testing.T) {
	data := Must(os.ReadFile("testdata/torus.corners"))(t)
	corners := make([]referenceCorner, len(data)/binary.Size(referenceCorner{}))
	Must(binary.Decode(data, binary.LittleEndian, corners))(t)
	distinct := map[referenceCorner]bool{}
	for _, c := range corners {
		distinct[c] = true
	}
	for isIndexed, vertices := range map[bool]int{true: len(distinct), false: len(corners)} {
		g := withTangents(t, geometryOf(corners, isIndexed))
		WantEqual(t, []int{len(g.Positions), len(g.Tangents)}, []int{vertices, vertices})
		for i, want := range corners {
			v := g.Indices[i]
			got := vertex{Position: g.Positions[v], Normal: g.Normals[v], UV: g.UVs[0][v]}
			if got != want.Vertex || !(g.Tangents[v].Sub(want.Tangent).Len() < 1e-5) {
				t.Fatalf("corner %d is %v with tangent %v, want %v", i, got, g.Tangents[v], want)
			}
		}
	}
}

func TestTangentsFollowTheNormalMapsAxes(t *testing.T) {
	// On a plane, u grows along +X and v along +Z.
	for transform, want := range map[mgl32.Mat3]mgl32.Vec4{
		mgl32.Ident3():                {1, 0, 0, 1},
		{4, 0, 0, 0, 2, 0, 0.5, 0, 1}: {1, 0, 0, 1},
		{-1, 0, 0, 0, 1, 0, 0, 0, 1}:  {-1, 0, 0, -1},
		{1, 0, 0, 0, -1, 0, 0, 0, 1}:  {1, 0, 0, -1},
		{0, -1, 0, 1, 0, 0, 0, 0, 1}:  {0, 0, 1, 1},
	} {
		plane := assets.Plane(1, 1, 1)
		plane.UVs[0], plane.UVs[1] = nil, plane.UVs[0]
		material := normalMapped(transform)
		material.NormalMap.SecondUV = true
		parts := Must(generate(0, assets.Part{Geometry: plane, Material: material}))(t)
		WantEqual(t, parts[0].Tangents, slices.Repeat([]mgl32.Vec4{want}, 4))
	}
}

func TestAClearcoatsNormalMapAndAnisotropyGetTangents(t *testing.T) {
	for _, material := range []*assets.Material{
		{Clearcoat: &assets.Clearcoat{NormalMap: normalMapped(mgl32.Ident3()).NormalMap}},
		{Anisotropy: &assets.Anisotropy{Strength: 1}},
	} {
		parts := Must(generate(0, assets.Part{Geometry: assets.Plane(1, 1, 1), Material: material}))(t)
		WantEqual(t, parts[0].Tangents, slices.Repeat([]mgl32.Vec4{{1, 0, 0, 1}}, 4))
	}
}

// butterfly is two triangles whose texture is mirrored at the edge that they share.
func butterfly() *assets.Geometry {
	positions := []mgl32.Vec3{{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}}
	return &assets.Geometry{
		Indices:      []uint32{0, 2, 1, 0, 1, 3},
		Positions:    positions,
		Normals:      slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, 4),
		UVs:          [2][]mgl32.Vec2{{{0, 1}, {0, 0}, {1, 1}, {1, 1}}, {{0}, {1}, {2}, {3}}},
		Colors:       []mgl32.Vec4{{0}, {1}, {2}, {3}},
		Joints:       [][4]uint16{{0}, {1}, {2}, {3}},
		JointWeights: []mgl32.Vec4{{0}, {1}, {2}, {3}},
		Targets:      []assets.MorphTarget{{Positions: positions, Normals: positions}},
	}
}

func TestPartsGoOnSharingSplitVertices(t *testing.T) {
	whole := butterfly()
	right, left := *whole, *whole
	right.Indices, left.Indices = whole.Indices[:3], whole.Indices[3:]
	material := normalMapped(mgl32.Ident3())
	parts := Must(generate(0,
		assets.Part{Geometry: &right, Material: material}, assets.Part{Geometry: &left, Material: material},
		assets.Part{Geometry: &left, Material: material}, assets.Part{Geometry: whole, Material: &assets.Material{}},
	))(t)
	if &parts[0].Tangents[0] != &parts[1].Tangents[0] || &parts[0].Positions[0] != &parts[1].Positions[0] || parts[1].Geometry != parts[2].Geometry {
		t.Error("the parts no longer share their vertices")
	}
	if parts[3].Geometry != whole || whole.Tangents != nil || len(whole.Targets[0].Positions) != 4 || whole.Indices[3] != 0 {
		t.Error("the part without a normal map was changed")
	}
	g := parts[1].Geometry
	WantEqual(t, slices.Concat(parts[0].Indices, g.Indices), []uint32{0, 2, 1, 4, 5, 3})
	WantEqual(t, g.Tangents, slices.Concat(slices.Repeat([]mgl32.Vec4{{1, 0, 0, 1}}, 3), slices.Repeat([]mgl32.Vec4{{-1, 0, 0, -1}}, 3)))
	WantEqual(t, g.UVs[1][4:], whole.UVs[1][:2])
	WantEqual(t, g.Colors[4:], whole.Colors[:2])
	WantEqual(t, g.Joints[4:], whole.Joints[:2])
	WantEqual(t, g.JointWeights[4:], whole.JointWeights[:2])
	WantEqual(t, g.Targets[0].Positions, g.Positions)
	WantEqual(t, g.Targets[0].Normals, g.Positions)
}

func TestDegenerateMeshesGetUnitTangents(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		number := func() float32 { return []float32{0, 0, 1, -1, 0.3, 1e-40, 3e38}[random.IntN(7)] }
		g := &assets.Geometry{}
		for range 8 {
			g.Positions = append(g.Positions, mgl32.Vec3{number(), number(), number()})
			g.Normals = append(g.Normals, mgl32.Vec3{number(), number(), number()})
			g.UVs[0] = append(g.UVs[0], mgl32.Vec2{number(), number()})
			g.Indices = append(g.Indices, random.Uint32N(8), random.Uint32N(8), random.Uint32N(8))
		}
		material := normalMapped(mgl32.Mat3{number(), number(), 0, number(), number()})
		got := Must(generate(0, assets.Part{Geometry: g, Material: material}))(t)[0]
		for i, v := range got.Indices {
			tangent := got.Tangents[v]
			if !(math.Abs(float64(tangent.Vec3().Len()-1)) < 1e-5) || mgl32.Abs(tangent[3]) != 1 || got.Positions[v] != g.Positions[g.Indices[i]] {
				t.Fatalf("seed %d: corner %d is at %v, with tangent %v", seed, i, got.Positions[v], tangent)
			}
		}
	}
}

func TestLimitsComeBeforeAllocation(t *testing.T) {
	torus := assets.Torus(1, 0.5, 200)
	for limit := int64(1 << 12); ; limit += limit / 4 {
		var err error
		allocated := Allocated(func() { _, err = generate(limit, assets.Part{Geometry: torus, Material: normalMapped(mgl32.Ident3())}) })
		if allocated > int(limit)+1<<16 {
			t.Errorf("%d bytes were allocated under a limit of %d", allocated, limit)
		}
		if !errors.Is(err, loader.ErrLimit) {
			Check(t, err)
			return
		}
	}
}

func BenchmarkTangents(b *testing.B) {
	plane := assets.Plane(1, 1, 707)
	for b.Loop() {
		withTangents(b, plane)
	}
	b.ReportMetric(float64(b.N*len(plane.Indices)/3)/1e6/b.Elapsed().Seconds(), "Mtriangles/s")
}
