// Package gltf reads glTF 2.0 and GLB files into models.
//
// It works in two stages. A [File] holds the JSON, as the types in schema.go, and decodes buffers and
// accessors on demand. A reader then checks each part of the document and builds the model from it.
package gltf

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/model"
	"github.com/scoria/scoria/assets/internal/quote"
	"github.com/scoria/scoria/internal/finite"
)

// A reader builds a model from a file. It keeps its first error, and its methods return zero values for
// what they could not read. Throughout the package, a parameter called path is the JSON path for error messages.
type reader struct {
	loader *loader.Loader
	file   *File
	out    model.Model
	err    error

	meshes    []decodedMesh
	skins     []*model.Skin
	cameras   []*model.Camera
	lights    []*model.Light
	imageUses []imageUse
	// originals has the file's node for each that makeTrees has appended.
	originals []int

	// These caches let data that is used many times be decoded, checked and stored once.
	numbers                  map[Ref]floatList
	positions                map[Ref]positionList
	repaired                 map[repairKey][]float32
	rotations, times, colors map[Ref][]float32
	indices                  map[indicesKey]indexList
	influences               map[string]jointInfluences
	geometries               map[string]decodedGeometry
}

// Load reads a .gltf or .glb file, whose contents are data, and the buffers and images that it refers to.
func Load(l *loader.Loader, name string, data []byte) (*model.Model, error) {
	r := &reader{loader: l}
	r.file, r.err = open(l, name, data)
	steps := []func(){
		r.mergeAccessors,
		r.checkCounts,
		r.decompress,
		r.readMaterials,
		r.readMeshes,
		r.readSkins,
		r.readCameras,
		r.readLights,
		r.readNodes,
		r.readAnimations,
		r.makeTrees,
		r.readScenes,
		r.centre,
		r.readImages, // last, since decoding is slow and a bad file should fail fast
	}
	for _, step := range steps {
		if r.err == nil {
			step()
		}
	}
	if r.err != nil {
		return nil, fmt.Errorf("%s: %w", quote.Name(name), r.err)
	}
	for _, extension := range r.file.ignoredExtensions() {
		r.warn("extensionsUsed", "%s is not supported, and is ignored", quote.Name(extension))
	}
	// A copy, so that the model does not keep the reader and its buffers alive.
	return new(r.out), nil
}

// ok records an error, and reports whether there has been none so far.
func (r *reader) ok(err error) bool {
	if r.err == nil {
		r.err = err
	}
	return r.err == nil
}

func (r *reader) fail(path, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s: %w", path, fmt.Errorf(format, args...))
	}
}

func (r *reader) warn(path, format string, args ...any) {
	r.loader.Warn("%s: %s: %s", quote.Name(r.file.name), path, fmt.Sprintf(format, args...))
}

func (r *reader) reserve(path string, count int, size uintptr) bool {
	if err := r.loader.Reserve(int64(count), int64(size)); err != nil {
		r.fail(path, "%w", err)
	}
	return r.err == nil
}

// fill overwrites a default with as many of the file's numbers as fit. Exporters confuse RGB with RGBA, and miscount morph weights.
func (r *reader) fill(path string, vector, given []float32) {
	if given != nil && len(given) != len(vector) {
		r.warn(path, "it has %d numbers, not %d, so the first %d are used", len(given), len(vector), min(len(given), len(vector)))
	}
	copy(vector, given)
}

// fillExactly is fill for a transform, of which a part means nothing.
func (r *reader) fillExactly(path string, vector, given []float32) {
	if given != nil && len(given) != len(vector) {
		r.fail(path, "it has %d numbers, not %d", len(given), len(vector))
	}
	copy(vector, given)
}

// isEmpty reports an accessor without elements, which glTF forbids and exporters write for empty meshes and tracks.
func (r *reader) isEmpty(ref Ref) bool {
	return ref.Set && ref.standIn == nil && ref.Index < len(r.file.Accessors) && r.file.Accessors[ref.Index].Count == 0
}

// checkFinite catches overflow in numbers that are computed from the file's.
func (r *reader) checkFinite(path string, numbers ...float32) {
	if !finite.All(numbers...) {
		r.fail(path, "it is too large for a 32-bit float")
	}
}

// uncheckedFloats returns an accessor's numbers, which are shared and must not be changed.
func (r *reader) uncheckedFloats(path string, ref Ref, kind string) floatList {
	if _, err := r.file.accessor(path, ref, kind); !r.ok(err) {
		return floatList{}
	}
	return cached(&r.numbers, ref, func() floatList {
		list, err := r.file.readFloats(path, ref, kind)
		r.ok(err)
		return list
	})
}

type repairKey struct {
	accessor Ref
	standIn  float32
}

// repairedFloats sets all of an element to a stand-in if any of it is not finite. Exporters write NaN for faces that have no area.
func (r *reader) repairedFloats(path string, ref Ref, kind string, standIn float32) []float32 {
	list := r.uncheckedFloats(path, ref, kind)
	if list.nonFinite == nil {
		return list.numbers
	}
	return cached(&r.repaired, repairKey{accessor: ref, standIn: standIn}, func() []float32 {
		if !r.reserve(path, len(list.numbers), 4) {
			return nil
		}
		r.warn(path, "%v, so such elements are taken as %v", list.nonFinite, standIn)
		numbers := slices.Clone(list.numbers)
		for element := range slices.Chunk(numbers, componentCounts[kind]) {
			if finite.All(element...) {
				continue
			}
			for i := range element {
				element[i] = standIn
			}
		}
		return numbers
	})
}

// asVectors reinterprets numbers as vectors, without copying them.
func asVectors[V mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4 | mgl32.Mat4](numbers []float32) []V {
	var vector V
	if len(numbers) < len(vector) {
		return nil
	}
	return unsafe.Slice((*V)(unsafe.Pointer(&numbers[0])), len(numbers)/len(vector))
}

// optionalItem returns the item that an optional reference points to, or the zero value.
func optionalItem[T any](r *reader, path string, ref Ref, list []T) (item T) {
	if ref.Set && r.ok(ref.check(path, len(list))) {
		item = list[ref.Index]
	}
	return item
}

// cached returns the cached value for a key, and builds it if there is none.
func cached[K comparable, V any](cache *map[K]V, key K, build func() V) V {
	value, found := (*cache)[key]
	if !found {
		value = build()
		if *cache == nil {
			*cache = map[K]V{}
		}
		(*cache)[key] = value
	}
	return value
}

func valueOr[T any](given *T, fallback T) T {
	if given == nil {
		return fallback
	}
	return *given
}
