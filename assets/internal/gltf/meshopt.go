package gltf

import (
	"cmp"
	"fmt"

	"github.com/scoria/scoria/assets/internal/meshopt"
)

// A MeshoptView is where a buffer view's compressed bytes are, and how to decode them.
type MeshoptView struct {
	Buffer                                    Ref
	ByteOffset, ByteLength, ByteStride, Count Int
	Mode, Filter                              string
}

// meshoptJobs returns a job for each compressed buffer view. Its fallback buffer is then never fetched.
func (r *reader) meshoptJobs() (jobs []decodeJob) {
	for i, view := range r.file.BufferViews {
		in := cmp.Or(view.Extensions.Meshopt, view.Extensions.OldMeshopt)
		if in == nil {
			continue
		}
		path := fmt.Sprintf("bufferViews[%d].extensions.KHR_meshopt_compression", i)
		if view.Extensions.Meshopt == nil {
			path = fmt.Sprintf("bufferViews[%d].extensions.EXT_meshopt_compression", i)
		}
		data, err := r.file.bufferRange(path, in.Buffer, in.ByteOffset, in.ByteLength)
		if !r.ok(err) {
			return nil
		}
		format := meshopt.Format{Mode: in.Mode, Filter: in.Filter, Count: int(in.Count), Stride: int(in.ByteStride)}
		jobs = append(jobs, decodeJob{path: path, size: len(data), run: func() (err error) {
			r.file.decodedViews[i], err = meshopt.Decode(r.loader, data, format)
			return err
		}})
	}
	return jobs
}
