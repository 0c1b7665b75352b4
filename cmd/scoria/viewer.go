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
	"github.com/go-gl/mathgl/mgl64"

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

	path, dropped   string
	model           *scene.Model
	instance, floor scene.Node
	clip            int
	paused          bool

	// pending is not nil during a load. Meanwhile the spinner turns.
	pending chan loadResult
	started time.Time
	spinner scene.Node
}

type loadResult struct {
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
	if err := v.setLighting(); err != nil {
		return nil, err
	}
	ring, err1 := lit.NewMesh(d, assets.Torus(0.2, 0.03, 0))
	disc, err2 := lit.NewMesh(d, assets.Cylinder(1, 0.01, 96))
	v.spinner = s.Root().AddMesh(ring, &lit.Material{Color: mgl32.Vec4{1, 0.3, 0.05, 1}, Gloss: 0.7}).SetHidden(true)
	v.floor = s.Root().AddMesh(disc, &lit.Material{Color: mgl32.Vec4{0.42, 0.42, 0.44, 1}, NoShadow: true}).SetHidden(true)
	return v, cmp.Or(err1, err2)
}

func (v *viewer) setLighting() (err error) {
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
	result := make(chan loadResult, 1)
	v.path = path
	v.pending = result
	v.started = time.Now()
	go func() {
		var l loadResult
		l.err = loadInput(&v.app.Config, path, func(fsys fs.FS, name string) (err error) {
			l.model, err = scene.LoadModel(v.app.Device, fsys, name, assets.Limits{})
			return err
		})
		result <- l
	}()
}

func (v *viewer) run(path string) error {
	v.load(path)
	// A run of a fixed number of frames must be reproducible, so it waits for the model.
	mustWait := v.app.Config.Headless || v.app.Config.Frames > 0
	for mustWait && v.pending != nil {
		select {
		case l := <-v.pending:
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
	if v.dropped != "" && v.pending == nil {
		v.eye = nil
		v.target = nil
		v.clips = nil
		v.time = nil
		v.load(v.dropped)
		v.dropped = ""
	}
	select {
	case l := <-v.pending:
		err := v.show(l)
		if err != nil && (v.model == nil || errors.Is(err, errOverwrite)) {
			return err
		}
		if err != nil { // the last model stays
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
	v.spinner.SetHidden(v.pending == nil)
	if v.pending != nil {
		v.moveSpinner(f.Time)
		v.app.SetTitle(v.progress())
	}
	v.scene.Update(f.Dt)
	if v.neutral {
		v.neutralView.render(f, v.scene)
	} else {
		v.scene.Render(f.Commands, f.Screen)
	}
	return nil
}

// moveSpinner keeps the spinner turning just in front of the camera.
func (v *viewer) moveSpinner(seconds float64) {
	camera := v.scene.Camera
	size := 3 * cmp.Or(camera.Near, 0.1)
	ahead := camera.Rotation.Normalize().Rotate(mgl32.Vec3{0, 0, -3 * size})
	angle := float32(math.Mod(4*seconds, 2*math.Pi))
	v.spinner.SetPosition(camera.Position.Add(ahead))
	v.spinner.SetRotation(mgl32.QuatRotate(angle, mgl32.Vec3{0.8, 0, 0.6}))
	v.spinner.SetScale(mgl32.Vec3{size, size, size})
}

// show replaces the model with one that has finished loading.
func (v *viewer) show(l loadResult) error {
	v.pending = nil
	if l.err != nil {
		return l.err
	}
	v.instance.Remove()
	if v.model != nil {
		_ = v.model.Close()
	}
	data := l.model.Data()
	if v.neutral {
		for i := range data.Nodes {
			data.Nodes[i].Light = nil
		}
	}
	v.model = l.model
	v.instance = v.scene.Root().AddModel(l.model)
	v.clip = 0
	v.paused = false
	v.app.SetTitle(filepath.Base(v.path))

	var box scene.Box
	box.Min, box.Max = data.Bounds()
	v.fitTo(box, data.Origin)
	return v.playByFlags()
}

// fitTo points the camera at a bounding box, unless the flags place it, and puts the floor under the box.
func (v *viewer) fitTo(box scene.Box, origin mgl64.Vec3) {
	inScene := func(point mgl64.Vec3) mgl32.Vec3 {
		point = point.Sub(origin)
		return mgl32.Vec3{float32(point[0]), float32(point[1]), float32(point[2])}
	}
	radius := cmp.Or(box.Radius(), 1)
	camera := &v.scene.Camera
	camera.FieldOfView = math.Pi / 4
	v.scene.Look.ShadowDistance = 12 * radius
	v.orbit = scene.OrbitAround(camera, box)
	if v.neutral {
		camera.Position = box.Center().Add(camera.Position.Sub(box.Center()).Normalize().Mul(2.8 * radius))
	}
	if v.eye != nil {
		camera.Position = inScene(*v.eye)
	}
	if v.target != nil {
		v.orbit.Target = inScene(*v.target)
	}
	*camera = camera.LookAt(v.orbit.Target)
	v.floor.SetHidden(v.neutral || v.sky != "").SetScale(mgl32.Vec3{2, 1, 2}.Mul(radius))
	v.floor.SetPosition(mgl32.Vec3{box.Center()[0], box.Min[1] - 0.007*radius, box.Center()[2]})
}

// playByFlags plays the first clip, unless the flags name others or ask for the neutral view.
func (v *viewer) playByFlags() error {
	names := v.model.Clips()
	clips := v.clips
	if clips == nil && len(names) > 0 && (!v.neutral || v.time != nil) {
		clips = names[:1]
	}
	config := scene.PlayConfig{Together: true}
	if v.time != nil {
		config.Start = *v.time
		config.Paused = true
	}
	for _, clip := range clips {
		if i, err := strconv.Atoi(clip); err == nil && i >= 0 && i < len(names) && !slices.Contains(names, clip) {
			clip = names[i]
		}
		if err := v.instance.Play(clip, config); err != nil {
			return err
		}
		v.clip = slices.Index(names, clip)
		v.paused = config.Paused
	}
	return nil
}

func (v *viewer) playByKeys(f *engine.Frame) {
	if !f.Pressed(engine.KeyTab) && !f.Pressed(engine.KeySpace) {
		return
	}
	if names := v.model.Clips(); len(names) > 0 {
		v.paused = !v.paused
		if f.Pressed(engine.KeyTab) {
			v.clip++
			v.paused = false
		}
		clip := names[v.clip%len(names)]
		config := scene.PlayConfig{Fade: 0.3, Paused: v.paused, Together: f.Pressed(engine.KeySpace)}
		_ = v.instance.Play(clip, config) // it fails only for one frame of a reload
		v.app.SetTitle(filepath.Base(v.path) + ": " + clip)
	}
}
