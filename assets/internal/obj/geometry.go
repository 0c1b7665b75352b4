package obj

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/model"
	"github.com/scoria/scoria/assets/internal/polygon"
)

// A geometryBuilder turns corners, which have three indices each, into vertices, which have one.
type geometryBuilder struct {
	loader *loader.Loader
	name   string
	file   *objFile

	// Vertices are deduplicated through a linked list for each position, which is faster than a hash map.
	// newest holds each list's head, and vertex.older the links.
	newest   []int32
	vertices []vertex

	triangulator polygon.Triangulator
	points       []mgl32.Vec3
	element      []uint32
	// largest is the most corners that memory has been reserved for.
	largest int
	warned  bool
}

type vertex struct {
	corner
	older int32
}

func newGeometryBuilder(l *loader.Loader, name string, file *objFile) (*geometryBuilder, error) {
	if err := file.generateNormals(l); err != nil {
		return nil, err
	}
	if err := l.Reserve(int64(len(file.positions)), 4); err != nil {
		return nil, err
	}
	return &geometryBuilder{loader: l, name: name, file: file, newest: slices.Repeat([]int32{noIndex}, len(file.positions))}, nil
}

func (b *geometryBuilder) geometry(batch *elementBatch) (*model.Geometry, error) {
	g := &model.Geometry{}
	count := 0
	for _, run := range batch.runs {
		corners := len(run.corners)
		elements := len(run.sizes)
		switch batch.kind {
		case faceElements:
			g.Primitive = model.Triangles
			count += 3 * (corners - 2*elements)
		case lineElements:
			g.Primitive = model.Lines
			count += 2 * (corners - elements)
		case pointElements:
			g.Primitive = model.Points
			count += corners
		}
	}
	if err := b.loader.Reserve(int64(count), 4); err != nil {
		return nil, err
	}
	g.Indices = make([]uint32, 0, count)
	b.vertices = b.vertices[:0]
	for _, run := range batch.runs {
		for corners := range run.elements {
			if err := b.reserveElement(g.Primitive, len(corners)); err != nil {
				return nil, err
			}
			exact := b.add(g, corners)
			if !exact && !b.warned {
				b.warned = true
				b.loader.Warn("%s:%d: a face here or below crosses itself or is too complex, so its triangles may overlap", b.name, run.line)
			}
		}
	}
	for _, v := range b.vertices {
		b.newest[v.position] = noIndex
	}
	return g, b.fillAttributes(g)
}

// reserveElement reserves the memory for adding an element.
func (b *geometryBuilder) reserveElement(primitive model.Primitive, corners int) error {
	if primitive == model.Triangles && corners > b.largest {
		if err := b.loader.Reserve(int64(corners-b.largest), polygon.BytesPerCorner); err != nil {
			return err
		}
		b.largest = corners
	}
	if cap(b.vertices)-len(b.vertices) < corners {
		more := len(b.vertices) + corners
		if err := b.loader.Reserve(int64(more), 16); err != nil {
			return err
		}
		b.vertices = slices.Grow(b.vertices, more)
	}
	return nil
}

// add appends an element's indices, and reports whether its triangulation is exact.
func (b *geometryBuilder) add(g *model.Geometry, corners []corner) bool {
	if g.Primitive == model.Points || g.Primitive == model.Triangles && len(corners) == 3 {
		for _, c := range corners {
			g.Indices = append(g.Indices, b.vertex(c))
		}
		return true
	}
	if g.Primitive == model.Lines {
		for i := 1; i < len(corners); i++ {
			g.Indices = append(g.Indices, b.vertex(corners[i-1]), b.vertex(corners[i]))
		}
		return true
	}
	b.element = b.element[:0]
	b.points = b.points[:0]
	for _, c := range corners {
		b.element = append(b.element, b.vertex(c))
		b.points = append(b.points, b.file.positions[c.position])
	}
	triangles, exact := b.triangulator.Triangulate(b.points)
	for _, i := range triangles {
		g.Indices = append(g.Indices, b.element[i])
	}
	return exact
}

// vertex finds or makes a corner's vertex. The search is cut short, at the price of
// a duplicate, since the tip of a cone can have a million normals.
func (b *geometryBuilder) vertex(c corner) uint32 {
	const maxTries = 16
	i := b.newest[c.position]
	for tries := 0; i != noIndex && tries < maxTries; tries++ {
		if b.vertices[i].corner == c {
			return uint32(i)
		}
		i = b.vertices[i].older
	}
	b.vertices = append(b.vertices, vertex{corner: c, older: b.newest[c.position]})
	b.newest[c.position] = int32(len(b.vertices) - 1)
	return uint32(len(b.vertices) - 1)
}

// fillAttributes fills in the attributes that any of the vertices has.
func (b *geometryBuilder) fillAttributes(g *model.Geometry) (err error) {
	f := b.file
	g.Positions, err = attribute(b, 12, func(c corner) (mgl32.Vec3, bool) {
		return f.positions[c.position], true
	})
	if err != nil {
		return err
	}
	g.Normals, err = attribute(b, 12, func(c corner) (mgl32.Vec3, bool) {
		if c.normal == noIndex {
			return mgl32.Vec3{}, false
		}
		return f.normals[c.normal], true
	})
	if err != nil {
		return err
	}
	g.UVs[0], err = attribute(b, 8, func(c corner) (mgl32.Vec2, bool) {
		if c.uv == noIndex {
			return mgl32.Vec2{0, 1}, false
		}
		return mgl32.Vec2{f.uvs[c.uv][0], 1 - f.uvs[c.uv][1]}, true
	})
	if err != nil || f.colors == nil {
		return err
	}
	g.Colors, err = attribute(b, 16, func(c corner) (mgl32.Vec4, bool) {
		if v := f.colors[c.position]; v[3] != 0 {
			return mgl32.Vec4{srgbToLinear(v[0]), srgbToLinear(v[1]), srgbToLinear(v[2]), 1}, true
		}
		return mgl32.Vec4{1, 1, 1, 1}, false
	})
	return err
}

// attribute returns a value for each vertex, or nil if the file gives none.
func attribute[T mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4](b *geometryBuilder, size int64, at func(corner) (value T, given bool)) ([]T, error) {
	if !slices.ContainsFunc(b.vertices, func(v vertex) bool { _, given := at(v.corner); return given }) {
		return nil, nil
	}
	if err := b.loader.Reserve(int64(len(b.vertices)), size); err != nil {
		return nil, err
	}
	values := make([]T, len(b.vertices))
	for i, v := range b.vertices {
		values[i], _ = at(v.corner)
	}
	return values, nil
}

func srgbToLinear(srgb float32) float32 {
	if srgb <= 0.04045 {
		return srgb / 12.92
	}
	return float32(math.Pow((float64(srgb)+0.055)/1.055, 2.4))
}
