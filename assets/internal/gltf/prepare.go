package gltf

import "github.com/scoria/scoria/assets/internal/loader"

// mergeAccessors makes primitives use the first of any identical accessors. Some exporters
// write one for each primitive over the same bytes, and those vertices are then still shared.
func (r *reader) mergeAccessors() {
	first := map[Accessor]int{}
	for i := len(r.file.Accessors) - 1; i >= 0; i-- {
		first[r.file.Accessors[i]] = i
	}
	merge := func(attributes Attributes) {
		for name, ref := range attributes {
			if !ref.Set || ref.Index >= len(r.file.Accessors) {
				continue
			}
			attributes[name] = Ref{Index: first[r.file.Accessors[ref.Index]], Set: true}
		}
	}
	for _, mesh := range r.file.Meshes {
		for _, p := range mesh.Primitives {
			merge(p.Attributes)
			for _, target := range p.Targets {
				merge(target)
			}
		}
	}
}

// checkCounts refuses a file whose vertices and instances would take the caller past the limit, before decoding them takes gigabytes.
func (r *reader) checkCounts() {
	count := func(ref Ref) float64 {
		if !ref.Set || ref.Index >= len(r.file.Accessors) {
			return 0 // the bad reference is reported when it is read
		}
		return float64(r.file.Accessors[ref.Index].Count)
	}
	var vertices, instances float64
	// Draco meshes of the same size have identical accessors, and yet their own vertices.
	type source struct{ accessor, dracoView Ref }
	seen := map[source]bool{}
	for _, mesh := range r.file.Meshes {
		for _, p := range mesh.Primitives {
			from := source{accessor: p.Attributes["POSITION"], dracoView: valueOr(p.Extensions.Draco, DracoPrimitive{}).BufferView}
			if !seen[from] {
				seen[from] = true
				vertices += count(from.accessor)
			}
		}
	}
	for i := range r.file.Nodes {
		var largest float64
		for _, ref := range r.file.Nodes[i].Extensions.Instancing.Attributes {
			largest = max(largest, count(ref))
		}
		instances += largest
	}
	limits := r.loader.Limits
	if vertices*float64(limits.BytesPerVertex)+instances*float64(limits.BytesPerInstance) > float64(limits.Bytes) {
		r.fail("accessors", "%.0f vertices and %.0f instances need more than the limit of %d bytes; %w", vertices, instances, limits.Bytes, loader.ErrLimit)
	}
}
