package gltf

import (
	"fmt"
	"maps"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/assets/internal/draco"
	"github.com/scoria/scoria/assets/internal/quote"
)

const dracoPath = ".extensions.KHR_draco_mesh_compression"

// A DracoPrimitive maps semantics to the ids of attributes in a compressed mesh.
type DracoPrimitive struct {
	BufferView Ref
	Attributes map[string]Int
}

// A dracoMesh is a decoded buffer view, and the accessors that have been made for it, which its primitives share.
type dracoMesh struct {
	*draco.Mesh
	queued     bool
	indices    *Accessor
	attributes map[dracoAccessorKey]*Accessor
}

type dracoAccessorKey struct{ id, declared int }

// dracoPrimitives yields the compressed primitives, with their paths.
func (d *Document) dracoPrimitives(yield func(string, *Primitive) bool) {
	for i, mesh := range d.Meshes {
		for j := range mesh.Primitives {
			if p := &mesh.Primitives[j]; p.Extensions.Draco != nil && !yield(fmt.Sprintf("meshes[%d].primitives[%d]", i, j), p) {
				return
			}
		}
	}
}

// dracoJobs returns a job for each buffer view that holds a mesh. They fill in meshes, which has an item for each view.
func (r *reader) dracoJobs(meshes []dracoMesh) (jobs []decodeJob) {
	for path, p := range r.file.dracoPrimitives {
		view := p.Extensions.Draco.BufferView
		data, err := r.file.bufferView(path+dracoPath+".bufferView", view)
		if !r.ok(err) {
			return nil
		}
		mesh := &meshes[view.Index]
		if mesh.queued {
			continue
		}
		mesh.queued = true
		jobs = append(jobs, decodeJob{path: path + dracoPath, size: len(data), run: func() (err error) {
			mesh.Mesh, err = draco.Decode(r.loader, data)
			return err
		}})
	}
	return jobs
}

// useDracoMesh points a primitive at its decoded data. The counts are the mesh's own, since exporters often declare those from before compression.
func (r *reader) useDracoMesh(path string, p *Primitive, mesh *dracoMesh) {
	if mode := valueOr(p.Mode, modeTriangles); mode != modeTriangles && mode != modeTriangleStrip {
		r.fail(path+".mode", "it is %d, and Draco holds only triangles", mode)
	}
	if len(mesh.Indices) == 0 {
		r.fail(path+dracoPath, "the mesh has no triangles")
	}
	if mesh.indices == nil {
		mesh.indices = &Accessor{Type: "SCALAR", ComponentType: unsignedInt, Count: Int(len(mesh.Indices))}
		mesh.indices.decoded = arrayOf(mesh.Indices, unsignedInt, 1)
	}
	p.Mode = new(modeTriangles)
	p.Indices = Ref{Index: p.Indices.Index, Set: true, standIn: mesh.indices}

	ids := p.Extensions.Draco.Attributes
	for _, name := range slices.Sorted(maps.Keys(ids)) {
		ref := p.Attributes[name]
		if !ref.Set || !r.ok(ref.check(path+".attributes."+quote.Name(name), len(r.file.Accessors))) {
			continue
		}
		key := dracoAccessorKey{id: int(ids[name]), declared: ref.Index}
		ref.standIn = cached(&mesh.attributes, key, func() *Accessor {
			return r.dracoAccessor(path+dracoPath+".attributes."+quote.Name(name), mesh.Mesh, key)
		})
		p.Attributes[name] = ref
	}
}

var dracoComponents = [...]Int{draco.Int8: signedByte, draco.Uint8: unsignedByte, draco.Int16: signedShort, draco.Uint16: unsignedShort}

// dracoAccessor returns the declared accessor, with a decoded attribute for its data.
func (r *reader) dracoAccessor(path string, mesh *draco.Mesh, key dracoAccessorKey) *Accessor {
	i := slices.IndexFunc(mesh.Attributes, func(a draco.Attribute) bool { return a.ID == key.id })
	if i < 0 {
		r.fail(path, "the mesh has no attribute %d", key.id)
		return nil
	}
	attribute, a := mesh.Attributes[i], r.file.Accessors[key.declared]
	if width, known := componentCounts[a.Type]; known && width != attribute.Components {
		r.fail(path, "it has %d components, and accessors[%d] is a %s", attribute.Components, key.declared, a.Type)
	}
	// Where the two disagree about the type, only the mesh's says what the numbers mean.
	if attribute.Type <= draco.Uint16 {
		a.Normalized = a.Normalized || a.ComponentType == float && attribute.Normalized
		a.ComponentType = dracoComponents[attribute.Type]
	} else {
		a.Normalized = false
	}
	a.Count = Int(mesh.Points)
	a.decoded = arrayOf(attribute.Values, float, attribute.Components)
	return &a
}

// arrayOf reinterprets numbers as an array, without copying them. Every supported processor is little-endian.
func arrayOf[T number](numbers []T, component Int, width int) *array {
	data := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), 4*len(numbers))
	return &array{component: component, width: width, count: len(numbers) / width, stride: 4 * width, data: data}
}
