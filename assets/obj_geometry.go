package assets

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/polygon"
	"github.com/scoria/scoria/assets/internal/wavefront"
)

// An objBuilder turns corners, which have three indices each, into vertices, which have one.
type objBuilder struct {
	l    *loading
	name string
	file *wavefront.File

	// newest leads from a position to the chain of this part's vertices that have it.
	newest   []int32
	vertices []objVertex

	cutter  polygon.Cutter
	points  []mgl32.Vec3
	element []uint32
	// largest is the most corners that memory has been reserved for.
	largest int
	warned  bool
}

type objVertex struct {
	wavefront.Corner
	older int32
}

func (l *loading) newOBJBuilder(name string, file *wavefront.File) (*objBuilder, error) {
	if err := file.FillNormals(l.objHost()); err != nil {
		return nil, err
	}
	if err := l.reserve(int64(len(file.Positions)), 4); err != nil {
		return nil, err
	}
	return &objBuilder{l: l, name: name, file: file, newest: slices.Repeat([]int32{wavefront.None}, len(file.Positions))}, nil
}

func (b *objBuilder) geometry(batch *wavefront.Batch) (*Geometry, error) {
	g, count := &Geometry{}, 0
	for _, run := range batch.Runs {
		switch corners, elements := len(run.Corners), len(run.Sizes); batch.Kind {
		case wavefront.Faces:
			g.Primitive, count = Triangles, count+3*(corners-2*elements)
		case wavefront.Lines:
			g.Primitive, count = Lines, count+2*(corners-elements)
		case wavefront.Points:
			g.Primitive, count = Points, count+corners
		}
	}
	if err := b.l.reserve(int64(count), 4); err != nil {
		return nil, err
	}
	g.Indices, b.vertices = make([]uint32, 0, count), b.vertices[:0]
	for _, run := range batch.Runs {
		for corners := range run.Elements {
			if err := b.makeRoom(g.Primitive, len(corners)); err != nil {
				return nil, err
			}
			if !b.add(g, corners) && !b.warned {
				b.warned = true
				b.l.warn("%s:%d: a face here or below crosses itself or is too intricate, so its triangles may overlap", b.name, run.Line)
			}
		}
	}
	for _, v := range b.vertices {
		b.newest[v.Position] = wavefront.None
	}
	return g, b.gather(g)
}

// makeRoom comes before adding an element.
func (b *objBuilder) makeRoom(primitive Primitive, corners int) error {
	if primitive == Triangles && corners > b.largest {
		if err := b.l.reserve(int64(corners-b.largest), polygon.BytesPerCorner); err != nil {
			return err
		}
		b.largest = corners
	}
	if cap(b.vertices)-len(b.vertices) < corners {
		more := len(b.vertices) + corners
		if err := b.l.reserve(int64(more), 16); err != nil {
			return err
		}
		b.vertices = slices.Grow(b.vertices, more)
	}
	return nil
}

// add reports whether the element came out as it should.
func (b *objBuilder) add(g *Geometry, corners []wavefront.Corner) bool {
	if g.Primitive == Points || g.Primitive == Triangles && len(corners) == 3 {
		for _, c := range corners {
			g.Indices = append(g.Indices, b.vertex(c))
		}
		return true
	}
	if g.Primitive == Lines {
		for i := 1; i < len(corners); i++ {
			g.Indices = append(g.Indices, b.vertex(corners[i-1]), b.vertex(corners[i]))
		}
		return true
	}
	b.element, b.points = b.element[:0], b.points[:0]
	for _, c := range corners {
		b.element, b.points = append(b.element, b.vertex(c)), append(b.points, b.file.Positions[c.Position])
	}
	triangles, exact := b.cutter.Cut(b.points)
	for _, i := range triangles {
		g.Indices = append(g.Indices, b.element[i])
	}
	return exact
}

// vertex finds or makes a corner's vertex. The search is cut short, at the price of
// a duplicate, since the tip of a cone can have a million normals.
func (b *objBuilder) vertex(c wavefront.Corner) uint32 {
	for i, tries := b.newest[c.Position], 0; i != wavefront.None && tries < 16; i, tries = b.vertices[i].older, tries+1 {
		if b.vertices[i].Corner == c {
			return uint32(i)
		}
	}
	b.vertices = append(b.vertices, objVertex{c, b.newest[c.Position]})
	b.newest[c.Position] = int32(len(b.vertices) - 1)
	return uint32(len(b.vertices) - 1)
}

// gather fills in the attributes that any of the vertices has.
func (b *objBuilder) gather(g *Geometry) (err error) {
	f := b.file
	if g.Positions, err = objAttribute(b, 12, func(c wavefront.Corner) (mgl32.Vec3, bool) {
		return f.Positions[c.Position], true
	}); err != nil {
		return err
	}
	if g.Normals, err = objAttribute(b, 12, func(c wavefront.Corner) (mgl32.Vec3, bool) {
		if c.Normal == wavefront.None {
			return mgl32.Vec3{}, false
		}
		return f.Normals[c.Normal], true
	}); err != nil {
		return err
	}
	if g.UVs[0], err = objAttribute(b, 8, func(c wavefront.Corner) (mgl32.Vec2, bool) {
		if c.UV == wavefront.None {
			return mgl32.Vec2{0, 1}, false
		}
		return mgl32.Vec2{f.UVs[c.UV][0], 1 - f.UVs[c.UV][1]}, true
	}); err != nil || f.Colors == nil {
		return err
	}
	g.Colors, err = objAttribute(b, 16, func(c wavefront.Corner) (mgl32.Vec4, bool) {
		if v := f.Colors[c.Position]; v[3] != 0 {
			return mgl32.Vec4{objLinear(v[0]), objLinear(v[1]), objLinear(v[2]), 1}, true
		}
		return mgl32.Vec4{1, 1, 1, 1}, false
	})
	return err
}

// objAttribute returns a value for each vertex, or nil if the file gives none.
func objAttribute[T mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4](b *objBuilder, size int64, at func(wavefront.Corner) (value T, given bool)) ([]T, error) {
	if !slices.ContainsFunc(b.vertices, func(v objVertex) bool { _, given := at(v.Corner); return given }) {
		return nil, nil
	}
	if err := b.l.reserve(int64(len(b.vertices)), size); err != nil {
		return nil, err
	}
	values := make([]T, len(b.vertices))
	for i, v := range b.vertices {
		values[i], _ = at(v.Corner)
	}
	return values, nil
}

func objLinear(srgb float32) float32 {
	if srgb <= 0.04045 {
		return srgb / 12.92
	}
	return float32(math.Pow((float64(srgb)+0.055)/1.055, 2.4))
}
