package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/scoria/scoria/assets/internal/loader"
)

// A decodeJob decompresses size bytes, and stores the result. Its buffer has been fetched, which is not safe for concurrent use.
type decodeJob struct {
	path string
	size int
	run  func() error
}

// decompress decodes meshopt's buffer views and Draco's meshes on all cores, so that the later steps see plain accessors.
func (r *reader) decompress() {
	r.runJobs(r.meshoptJobs(), 0.2)
	meshes := make([]dracoMesh, len(r.file.BufferViews))
	r.runJobs(r.dracoJobs(meshes), 0.5)
	for path, p := range r.file.dracoPrimitives {
		if r.err == nil {
			r.useDracoMesh(path, p, &meshes[p.Extensions.Draco.BufferView.Index])
		}
	}
}

// runJobs starts with the largest, so that the cores finish together.
func (r *reader) runJobs(jobs []decodeJob, progressAtEnd float32) {
	if r.err != nil {
		return
	}
	slices.SortStableFunc(jobs, func(a, b decodeJob) int { return cmp.Compare(b.size, a.size) })
	total := 0
	for _, job := range jobs {
		total += job.size
	}
	r.loader.BeginStage("Decoding meshes", total, progressAtEnd)
	r.err = loader.Parallel(len(jobs), func(i int) error {
		if err := jobs[i].run(); err != nil {
			return fmt.Errorf("%s: %w", jobs[i].path, err)
		}
		r.loader.Advance(jobs[i].size)
		return nil
	})
}
