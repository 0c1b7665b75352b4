package meshlet

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// roundingMargin widens bounds by more than the float32 arithmetic of a shader can be out.
const roundingMargin = 1e-5

// roundUp returns a finite float32 that is a little more than x.
func roundUp(x float64) float32 {
	// Among denormals the margin is less than the rounding.
	return float32(min(x*(1+roundingMargin)+math.SmallestNonzeroFloat32/2, math.MaxFloat32))
}

// newCluster returns a root with the bounds of some triangles, of which it ignores any that are not finite.
func newCluster(positions []mgl32.Vec3, indices []uint32) Cluster {
	faces := make([]face, 0, MaxTriangles)
	var bounds box
	for i := 0; i < len(indices); i += 3 {
		corners := [3]uint32(indices[i:])
		if !isFinite(positions, corners) {
			continue
		}
		if len(faces) == 0 {
			bounds = boxAt(positions[corners[0]])
		}
		for _, v := range corners {
			bounds.include(&positions[v])
		}
		faces = append(faces, faceOf(positions, corners))
	}

	centre := bounds.centre().vec3()
	var radiusSquared, edgeSquared float64
	for i := range faces {
		for _, p := range &faces[i] {
			radiusSquared = max(radiusSquared, p.sub(vecOf(centre)).lengthSquared())
		}
		edgeSquared = max(edgeSquared, faces[i].longestEdgeSquared())
	}
	sphere := centre.Vec4(roundUp(math.Sqrt(radiusSquared)))
	return Cluster{
		Bounds:       sphere,
		Cone:         normalCone(faces),
		LODBounds:    sphere,
		ParentBounds: sphere,
		ParentError:  math.MaxFloat32,
		MaxEdge:      roundUp(math.Sqrt(edgeSquared)),
		Triangles:    uint32(len(indices) / 3),
	}
}

// normalCone has no axis if the normals span a hemisphere, and then never faces away.
func normalCone(faces []face) mgl32.Vec4 {
	normals := make([]vec, 0, MaxTriangles)
	var sum vec
	for i := range faces {
		normal := faces[i].normal().unit()
		if normal != (vec{}) {
			normals = append(normals, normal)
			sum = sum.add(normal)
		}
	}
	axis := sum.unit()
	cosine := 1.0
	for _, normal := range normals {
		cosine = min(cosine, normal.dot(axis))
	}
	if cosine <= 0 {
		return mgl32.Vec4{3: 1}
	}
	return axis.vec3().Vec4(float32(math.Sqrt(1-cosine*cosine) + roundingMargin))
}

// enclose returns a sphere that holds the spheres, of which there is at least one. It finds the centre as Ritter's
// algorithm does, growing the largest sphere just enough for each of the others.
func enclose(spheres []mgl32.Vec4) mgl32.Vec4 {
	var centre vec
	radius := -1.0
	for _, s := range spheres {
		if float64(s[3]) > radius {
			centre, radius = vecOf(s.Vec3()), float64(s[3])
		}
	}
	for _, s := range spheres {
		offset := vecOf(s.Vec3()).sub(centre)
		growth := (offset.length() + float64(s[3]) - radius) / 2
		if growth > 0 {
			centre = centre.add(offset.unit().scale(growth))
			radius += growth
		}
	}

	rounded := centre.vec3()
	radius = 0
	for _, s := range spheres {
		radius = max(radius, vecOf(s.Vec3()).sub(vecOf(rounded)).length()+float64(s[3]))
	}
	return rounded.Vec4(roundUp(radius))
}
