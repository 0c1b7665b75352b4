package assets

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/gltf"
	"github.com/scoria/scoria/assets/internal/quote"
)

// A gltfReader makes a model of a file. Its first error sticks, and until that is looked at
// its methods return zero values for what they could not read. Their "at" is a JSON path.
type gltfReader struct {
	loading *loading
	name    string
	file    *gltf.File
	model   Model
	err     error

	meshes   []gltfMesh
	skins    []*Skin
	cameras  []*Camera
	lights   []*Light
	pictures []gltfPictureUse

	// What is used many times is read, checked and stored once.
	numbers, rotations, times, colors map[gltf.Ref][]float32
	indices                           map[gltfIndicesKey]gltfIndices
	influences                        map[string]gltfInfluences
	geometries                        map[string]gltfGeometry
}

func (l *loading) loadGLTF(name string, data []byte) (*Model, error) {
	r := &gltfReader{loading: l, name: name}
	r.file, r.err = gltf.Open(data, gltf.Host{Reserve: l.reserve, Fetch: r.fetch})
	// Pictures come last, since they are slow and a bad file should fail fast.
	for _, step := range []func(){r.mergeAccessors, r.checkCounts, r.readMaterials, r.readMeshes, r.readSkins, r.readCameras, r.readLights, r.readNodes, r.readTrees, r.readAnimations, r.readPictures} {
		if r.err == nil {
			step()
		}
	}
	if r.err != nil {
		return nil, fmt.Errorf("%s: %w", quote.Name(name), r.err)
	}
	for _, extension := range r.file.Ignored() {
		r.warn("extensionsUsed", "%s is not supported, and is ignored", quote.Name(extension))
	}
	// A copy, so that the model does not keep the reader and its buffers alive.
	return new(r.model), nil
}

// ok records an error, and reports whether there has been none so far.
func (r *gltfReader) ok(err error) bool {
	if r.err == nil {
		r.err = err
	}
	return r.err == nil
}

func (r *gltfReader) fail(at, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s: %w", at, fmt.Errorf(format, args...))
	}
}

func (r *gltfReader) warn(at, format string, args ...any) {
	r.loading.warn("%s: %s: %s", quote.Name(r.name), at, fmt.Sprintf(format, args...))
}

func (r *gltfReader) reserve(at string, count int, size uintptr) bool {
	if err := r.loading.reserve(int64(count), int64(size)); err != nil {
		r.fail(at, "%w", err)
	}
	return r.err == nil
}

// fill overwrites a default with the file's vector, if it has one.
func (r *gltfReader) fill(at string, vector, given []float32) {
	if given != nil && len(given) != len(vector) {
		r.fail(at, "it has %d numbers, not %d", len(given), len(vector))
	}
	copy(vector, given)
}

// finite is for numbers that are worked out from the file's.
func (r *gltfReader) finite(at string, numbers ...float32) {
	for _, n := range numbers {
		if !(math.Abs(float64(n)) <= math.MaxFloat32) {
			r.fail(at, "it is too large for a 32-bit float")
		}
	}
}

// floats returns an accessor's numbers, which are shared and must not be changed.
func (r *gltfReader) floats(at string, ref gltf.Ref, kind string) []float32 {
	if _, err := r.file.Accessor(at, ref, kind); !r.ok(err) {
		return nil
	}
	return gltfOnce(&r.numbers, ref, func() []float32 {
		numbers, _, err := r.file.Floats(at, ref, kind)
		r.ok(err)
		return numbers
	})
}

// gltfVectors groups numbers without copying them.
func gltfVectors[V mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4 | mgl32.Mat4](numbers []float32) []V {
	var vector V
	if len(numbers) < len(vector) {
		return nil
	}
	return unsafe.Slice((*V)(unsafe.Pointer(&numbers[0])), len(numbers)/len(vector))
}

// gltfItem follows an optional reference.
func gltfItem[T any](r *gltfReader, at string, ref gltf.Ref, list []T) (item T) {
	if ref.Set && r.ok(ref.Check(at, len(list))) {
		item = list[ref.Index]
	}
	return item
}

func gltfOnce[K comparable, V any](cache *map[K]V, key K, build func() V) V {
	value, found := (*cache)[key]
	if !found {
		if value = build(); *cache == nil {
			*cache = map[K]V{}
		}
		(*cache)[key] = value
	}
	return value
}

func gltfOr[T any](given *T, fallback T) T {
	if given == nil {
		return fallback
	}
	return *given
}
