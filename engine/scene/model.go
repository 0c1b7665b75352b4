package scene

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/finite"
	"github.com/scoria/scoria/internal/termtext"
)

// A Model is a file's meshes and textures on a device, to be instantiated any number of times in any of its scenes.
// It is safe for concurrent use.
type Model struct {
	stop func()
	// instanceCount is over all scenes.
	instanceCount atomic.Int64

	mu      sync.Mutex
	current *modelVersion // nil once closed
	data    *assets.Model
	clips   []string
	// instanceBytes is what each instance of the current version takes.
	instanceBytes float64
}

// LoadModel reads a glTF, GLB or OBJ file, and logs its warnings. It reloads when it, or a file that it refers
// to, is saved, by the same rules as shaders. Any goroutine can load while frames are drawn.
// Limits.Bytes also covers what the model takes on the device, and what one instance of it takes in a scene.
// Limits.Progress also covers the upload, and is not told of reloads.
func LoadModel(d *gpu.Device, fsys fs.FS, name string, limits assets.Limits) (*Model, error) {
	largestImage := d.Info().Limits.ImageSize
	limits.ImageSize = min(cmp.Or(limits.ImageSize, largestImage), largestImage)
	limits.BytesPerVertex += vertexBytes
	limits.BytesPerInstance += nodeBytes + objectBytes

	m := new(Model)
	stop, err := assets.WatchFiles(fsys, name, func(files fs.FS) error {
		err := m.load(d, files, name, limits)
		limits.Progress = nil // nobody waits for a reload
		return err
	})
	if err != nil {
		return nil, err
	}
	watching := d.OnClose(stop)
	m.stop = func() { _ = watching.Close() }
	return m, nil
}

// load reads the file, and makes it the current version.
func (m *Model) load(d *gpu.Device, fsys fs.FS, name string, limits assets.Limits) error {
	requested := limits.Bytes
	budget := newBudget(requested)
	limits.Bytes = budget.bytes
	uploading := progressRange{whole: limits.Progress, start: decodedFraction, end: 1}
	limits.Progress = progressRange{whole: limits.Progress, end: decodedFraction}
	data, err := assets.LoadModel(fsys, name, limits)
	if err != nil {
		if strings.Contains(err.Error(), "Limits.Bytes") {
			return budget.explain(err)
		}
		return err
	}
	data.ByteLimit = requested
	for _, warning := range data.Warnings {
		slog.Warn(termtext.Line(warning))
	}
	if err := m.publish(d, data, budget, uploading); err != nil {
		return fmt.Errorf("%s: %w", termtext.Line(name), err)
	}
	return nil
}

// NewModel uploads one that has been loaded, or made in code. Do not change it afterwards.
// It is held to its ByteLimit, as [LoadModel] holds a file to Limits.Bytes.
func NewModel(d *gpu.Device, data *assets.Model) (*Model, error) {
	m := &Model{stop: func() {}}
	if err := checkModel(data); err != nil {
		return nil, fmt.Errorf("model: %w", err)
	}
	if err := m.publish(d, data, newBudget(data.ByteLimit), progressRange{}); err != nil {
		return nil, err
	}
	return m, nil
}

// publish uploads a version, and makes it the current one.
func (m *Model) publish(d *gpu.Device, data *assets.Model, budget budget, progress progressRange) error {
	next := newVersion(data)
	plan := planUpload(next, d.HasBCFormats())
	cost := plan.footprint()
	if err := m.checkBudget(cost, budget); err != nil {
		return err
	}
	if err := plan.upload(d, progress); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.current.release()
	m.current = next
	m.data = data
	m.clips = next.clips
	m.instanceBytes = cost.perInstance
	return nil
}

// checkBudget refuses a version that is past the limit. The program chose how often to instantiate
// the last version, but a save is to blame for whatever it adds to each of those instances.
func (m *Model) checkBudget(cost footprint, budget budget) error {
	m.mu.Lock()
	growth := max(cost.perInstance-m.instanceBytes, 0)
	m.mu.Unlock()
	instances := m.instanceCount.Load()
	inScenes := cost.perInstance + growth*float64(max(instances-1, 0))
	if cost.shared+inScenes <= float64(budget.bytes) {
		return nil
	}
	const mib = 1 << 20
	refusal := fmt.Errorf("it needs %.1f MiB for its meshes, textures and keys and %.1f MiB in the scene, "+
		"which is more than the limit of %d bytes; raise Limits.Bytes if the file is to be trusted", cost.shared/mib, inScenes/mib, budget.bytes)
	return budget.explain(refusal)
}

// newerThan returns the current version, for the caller to release, unless that is the given one or the model is closed.
func (m *Model) newerThan(old *modelVersion) *modelVersion {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.current == old || m.current == nil {
		return nil
	}
	m.current.retain()
	return m.current
}

// Data returns what the model was last made from.
func (m *Model) Data() *assets.Model {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.data
}

// Clips names its animations, in the file's order. One without a name of its own goes by its number.
func (m *Model) Clips() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.clips)
}

// dataAndClips returns those of one version.
func (m *Model) dataAndClips() (*assets.Model, []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.data, m.clips
}

// Close stops reloading. The memory goes when the last instance of the model has been removed.
func (m *Model) Close() error {
	m.stop()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.current.release()
	m.current = nil
	return nil
}

// checkModel holds one made in code to what the loaders promise of its indices.
func checkModel(m *assets.Model) error {
	if m == nil {
		return errors.New("it is nil")
	}
	outside := func(node int) bool { return node < 0 || node >= len(m.Nodes) }
	placed := slices.Clone(m.Roots)
	checked := map[*assets.Skin]bool{nil: true}
	for i, n := range m.Nodes {
		placed = append(placed, n.Children...)
		if !checked[n.Skin] && slices.ContainsFunc(n.Skin.Joints, outside) {
			return fmt.Errorf("a joint of node %d is not one of its nodes", i)
		}
		checked[n.Skin] = true
	}
	slices.Sort(placed)
	hasDuplicates := len(slices.Compact(slices.Clone(placed))) < len(placed)
	if hasDuplicates || slices.ContainsFunc(placed, outside) {
		return errors.New("a root or child is not one of its nodes, or has two places")
	}
	return checkClips(m)
}

func checkClips(m *assets.Model) error {
	// Any number of channels can share their keys, so each slice is gone through once.
	checked := map[sliceID]bool{}
	isFinite := func(numbers []float32) bool {
		id := idOf(numbers)
		checked[id] = checked[id] || finite.All(numbers...)
		return checked[id]
	}
	for _, a := range m.Animations {
		if !finite.All(a.Duration) || a.Duration < 0 {
			return fmt.Errorf("clip %q lasts %v seconds", a.Name, a.Duration)
		}
		for i, c := range a.Channels {
			valuesPerKey := 1
			if c.Interpolation >= assets.Cubic {
				valuesPerKey = 3 // with two tangents
			}
			if c.Node < 0 || c.Node >= len(m.Nodes) || len(c.Times) == 0 || len(c.Values) != len(c.Times)*valuesPerKey*componentCount(&c, m) {
				return fmt.Errorf("channel %d of %q has no node, no keys, or the wrong number of values", i, a.Name)
			}
			if !isFinite(c.Times) || !isFinite(c.Values) {
				return fmt.Errorf("channel %d of %q has a NaN or an infinity", i, a.Name)
			}
		}
	}
	return nil
}
