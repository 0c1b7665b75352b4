package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/render/lit"
)

type viewer struct {
	viewOptions
	app         *engine.App
	scene       *scene.Scene
	orbit       *scene.Orbit
	neutralView *neutralView

	path, dropped string
	model         *scene.Model
	placed, floor scene.Node
	clip          int
	paused        bool

	// loaded is not nil during a load. Meanwhile the spinner turns.
	loaded  chan loaded
	started time.Time
	spinner scene.Node
}

type loaded struct {
	model *scene.Model
	err   error
}

func newViewer(app *engine.App, options viewOptions) (*viewer, error) {
	d := app.Device
	s, err := scene.New(d, lit.Config{})
	if err != nil {
		return nil, err
	}
	v := &viewer{viewOptions: options, app: app, scene: s}
	if err := v.light(); err != nil {
		return nil, err
	}
	ring, err1 := lit.NewMesh(d, assets.Torus(0.2, 0.03, 0))
	disc, err2 := lit.NewMesh(d, assets.Cylinder(1, 0.01, 96))
	v.spinner = s.Root().AddMesh(ring, &lit.Material{Color: mgl32.Vec4{1, 0.3, 0.05, 1}, Gloss: 0.7}).SetHidden(true)
	v.floor = s.Root().AddMesh(disc, &lit.Material{Color: mgl32.Vec4{0.42, 0.42, 0.44, 1}, NoShadow: true}).SetHidden(true)
	return v, cmp.Or(err1, err2)
}

func (v *viewer) light() (err error) {
	if v.neutral {
		v.neutralView, err = newNeutralView(v.app, v.scene)
	}
	if v.neutral || v.sky == "" {
		return err
	}
	v.scene.Look.NoSun = true
	return loadInput(&v.app.Config, v.sky, func(fsys fs.FS, name string) (err error) {
		v.scene.Look.Environment, err = lit.LoadEnvironment(v.app.Device, fsys, name)
		return err
	})
}

func (v *viewer) load(path string) {
	result := make(chan loaded, 1)
	v.path, v.loaded, v.started = path, result, time.Now()
	go func() {
		var l loaded
		l.err = loadInput(&v.app.Config, path, func(fsys fs.FS, name string) (err error) {
			l.model, err = scene.LoadModel(v.app.Device, fsys, name, assets.Limits{})
			return err
		})
		result <- l
	}()
}

func (v *viewer) run(path string) error {
	// A run of counted frames must repeat, so it waits for the model.
	for v.load(path); v.loaded != nil && (v.app.Config.Headless || v.app.Config.Frames > 0); {
		select {
		case l := <-v.loaded:
			if err := v.show(l); err != nil {
				return err
			}
		case <-time.After(2 * time.Second):
			slog.Info(quoteIfNeeded(v.progress()))
		}
	}
	return v.app.Run(v.frame)
}

func (v *viewer) progress() string {
	return fmt.Sprintf("loading %s: %.0f s", filepath.Base(v.path), time.Since(v.started).Seconds())
}

func (v *viewer) frame(f *engine.Frame) error {
	if f.Pressed(engine.KeyEscape) {
		return engine.Quit
	}
	if len(f.Dropped) > 0 {
		v.dropped = f.Dropped[0]
	}
	if v.dropped != "" && v.loaded == nil {
		v.eye, v.target, v.clips, v.time = nil, nil, nil, nil
		v.load(v.dropped)
		v.dropped = ""
	}
	select {
	case l := <-v.loaded:
		if err := v.show(l); err != nil && (v.model == nil || errors.Is(err, errOverwrite)) {
			return err
		} else if err != nil { // the last model stays
			slog.Error(errorText(err))
			v.app.SetTitle(err.Error())
		}
	default:
	}
	if v.model != nil {
		if v.app.Config.Frames == 0 {
			v.orbit.Steer(f.Steering())
		}
		v.playByKeys(f)
	}
	if v.spinner.SetHidden(v.loaded == nil); v.loaded != nil {
		camera := v.scene.Camera
		size := 3 * cmp.Or(camera.Near, 0.1)
		v.spinner.SetPosition(camera.Position.Add(camera.Rotation.Normalize().Rotate(mgl32.Vec3{0, 0, -3 * size}))).SetScale(mgl32.Vec3{size, size, size})
		v.spinner.SetRotation(mgl32.QuatRotate(float32(math.Mod(4*f.Time, 2*math.Pi)), mgl32.Vec3{0.8, 0, 0.6}))
		v.app.SetTitle(v.progress())
	}
	if v.scene.Update(f.Dt); v.neutral {
		v.neutralView.render(f, v.scene)
	} else {
		v.scene.Render(f.Commands, f.Screen)
	}
	return nil
}

func (v *viewer) show(l loaded) error {
	if v.loaded = nil; l.err != nil {
		return l.err
	}
	if v.placed.Remove(); v.model != nil {
		_ = v.model.Close()
	}
	data := l.model.Data()
	for i := 0; v.neutral && i < len(data.Nodes); i++ {
		data.Nodes[i].Light = nil
	}
	v.model, v.placed, v.clip, v.paused = l.model, v.scene.Root().AddModel(l.model), 0, false
	v.app.SetTitle(filepath.Base(v.path))

	var box scene.Box
	box.Min, box.Max = data.Bounds()
	radius, camera := cmp.Or(box.Radius(), 1), &v.scene.Camera
	camera.FieldOfView, v.scene.Look.ShadowDistance = math.Pi/4, 12*radius
	v.orbit = scene.OrbitAround(camera, box)
	if v.neutral {
		camera.Position = box.Center().Add(camera.Position.Sub(box.Center()).Normalize().Mul(2.8 * radius))
	}
	camera.Position, v.orbit.Target = *cmp.Or(v.eye, &camera.Position), *cmp.Or(v.target, &v.orbit.Target)
	*camera = camera.LookAt(v.orbit.Target)
	v.floor.SetHidden(v.neutral || v.sky != "").SetScale(mgl32.Vec3{2, 1, 2}.Mul(radius))
	v.floor.SetPosition(mgl32.Vec3{box.Center()[0], box.Min[1] - 0.007*radius, box.Center()[2]})
	return v.playByFlags()
}

// playByFlags plays the first clip, unless the flags name others or ask for the neutral view.
func (v *viewer) playByFlags() error {
	names, clips := v.model.Clips(), v.clips
	if clips == nil && len(names) > 0 && (!v.neutral || v.time != nil) {
		clips = names[:1]
	}
	for _, clip := range clips {
		if i, err := strconv.Atoi(clip); err == nil && i >= 0 && i < len(names) && !slices.Contains(names, clip) {
			clip = names[i]
		}
		if err := v.placed.Play(clip, scene.PlayConfig{Together: true, Start: *cmp.Or(v.time, new(float32)), Paused: v.time != nil}); err != nil {
			return err
		}
		v.clip, v.paused = slices.Index(names, clip), v.time != nil
	}
	return nil
}

func (v *viewer) playByKeys(f *engine.Frame) {
	if !f.Pressed(engine.KeyTab) && !f.Pressed(engine.KeySpace) {
		return
	}
	if names := v.model.Clips(); len(names) > 0 {
		if v.paused = !v.paused; f.Pressed(engine.KeyTab) {
			v.clip, v.paused = v.clip+1, false
		}
		clip := names[v.clip%len(names)]
		_ = v.placed.Play(clip, scene.PlayConfig{Fade: 0.3, Paused: v.paused, Together: f.Pressed(engine.KeySpace)}) // it fails only for one frame of a reload
		v.app.SetTitle(filepath.Base(v.path) + ": " + clip)
	}
}
