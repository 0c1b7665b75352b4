package lit

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/meshlet"
	"github.com/scoria/scoria/internal/shading"
)

// A levelBuilder is the shading.LevelBuilder of a mesh. Scenes on several goroutines can share it.
type levelBuilder struct {
	device   *gpu.Device
	geometry *assets.Geometry

	mu sync.Mutex
	// build is nil before the first, and after one that failed.
	build  *levelBuild
	closed bool
}

type levelBuild struct {
	// cancel also runs when the device closes.
	cancel io.Closer
	// done is closed once the rest is set.
	done   chan struct{}
	levels *shading.Levels
	err    error
}

// buildSlots leaves cores for the game while many meshes are being simplified.
var buildSlots = make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1))

var errMeshClosed = fmt.Errorf("a mesh was %w", gpu.ErrClosed)

func (b *levelBuilder) Get(wait bool) (*shading.Levels, error) {
	build := b.start()
	if build == nil {
		return nil, errMeshClosed
	}
	if wait {
		<-build.done
	}
	select {
	case <-build.done:
	default:
		return nil, nil
	}
	if build.err != nil {
		b.forget(build) // there may be memory for it next time
	}
	return build.levels, build.err
}

// start returns the build that is running or done, or nil if the mesh is closed.
func (b *levelBuilder) start() *levelBuild {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.build == nil && !b.closed {
		ctx, cancel := context.WithCancel(context.Background())
		b.build = &levelBuild{cancel: b.device.OnClose(cancel), done: make(chan struct{})}
		go b.run(ctx, b.build)
	}
	return b.build
}

func (b *levelBuilder) run(ctx context.Context, build *levelBuild) {
	defer close(build.done)
	defer func() { _ = build.cancel.Close() }() // it cannot fail
	select {
	case buildSlots <- struct{}{}:
		defer func() { <-buildSlots }()
	case <-ctx.Done():
	}
	hierarchy, err := meshlet.Build(ctx, b.geometry)
	if err != nil { // it fails only when cancelled
		build.err = errMeshClosed
		return
	}
	indices, err := gpu.NewBufferFrom(b.device, hierarchy.Indices, gpu.BufferConfig{Name: "levels of detail"})
	if err != nil {
		build.err = err
		return
	}
	build.levels = &shading.Levels{Clusters: hierarchy.Clusters, Indices: indices, Bounds: hierarchy.LODBounds}
}

func (b *levelBuilder) forget(failed *levelBuild) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.build == failed {
		b.build = nil
	}
}

func (b *levelBuilder) Close() error {
	b.mu.Lock()
	build := b.build
	b.build = nil
	b.closed = true
	b.mu.Unlock()
	if build == nil {
		return nil
	}
	_ = build.cancel.Close() // it cannot fail
	<-build.done
	if build.levels == nil {
		return nil
	}
	return build.levels.Indices.Close()
}
