package scene

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"slices"
	"sync"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/shaders"
)

// A Model is a file's meshes and textures on a device, to be placed any number of times in any of its scenes.
// It is safe for concurrent use.
type Model struct {
	stop func()

	mu      sync.Mutex
	current *content // nil once closed
	data    *assets.Model
	clips   []string
}

// LoadModel reads a glTF, GLB or OBJ file, and logs its warnings. It reloads when it, or a file that it refers
// to, is saved, by the same rules as shaders. Any goroutine can load while frames are drawn.
func LoadModel(d *gpu.Device, fsys fs.FS, name string, limits assets.Limits) (*Model, error) {
	m := new(Model)
	limits.ImageSize = min(cmp.Or(limits.ImageSize, d.Info().Limits.ImageSize), d.Info().Limits.ImageSize)
	var err error
	if m.stop, err = shaders.WatchFiles(fsys, name, func(files fs.FS) error {
		data, err := assets.LoadModel(files, name, limits)
		if err != nil {
			return err
		}
		for _, warning := range data.Warnings {
			slog.Warn(warning)
		}
		if err := m.take(d, data); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	}); err != nil {
		return nil, err
	}
	watching := device.OnClose((*device.Device)(d), m.stop)
	m.stop = func() { _ = watching.Close() }
	return m, nil
}

// NewModel uploads one that has been loaded, or made in code. Do not change it afterwards.
func NewModel(d *gpu.Device, data *assets.Model) (*Model, error) {
	m := &Model{stop: func() {}}
	if err := checkModel(data); err != nil {
		return nil, fmt.Errorf("model: %w", err)
	}
	if err := m.take(d, data); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Model) take(d *gpu.Device, data *assets.Model) error {
	next, err := upload(d, data)
	if err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.current.release()
	m.current, m.data, m.clips = next, data, next.clips
	return nil
}

// newerThan returns the model's content, for the caller to release, unless that is the given one or the model is closed.
func (m *Model) newerThan(old *content) *content {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.current == old || m.current == nil {
		return nil
	}
	m.current.users.Add(1)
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

// Close stops reloading. The memory goes when the last placing of the model has been removed.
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
	for i, n := range m.Nodes {
		if placed = append(placed, n.Children...); n.Skin != nil && slices.ContainsFunc(n.Skin.Joints, outside) {
			return fmt.Errorf("a joint of node %d is not one of its nodes", i)
		}
	}
	if slices.Sort(placed); slices.ContainsFunc(placed, outside) || len(slices.Compact(slices.Clone(placed))) < len(placed) {
		return errors.New("a root or child is not one of its nodes, or has two places")
	}
	for _, a := range m.Animations {
		for i, c := range a.Channels {
			if outside(c.Node) || len(c.Times) == 0 || len(c.Values) != len(c.Times)*widthOf(&c, m)*(1+2*int(c.Interpolation/assets.Cubic)) {
				return fmt.Errorf("channel %d of %q has no node, no keys, or the wrong number of values", i, a.Name)
			}
		}
	}
	return nil
}
